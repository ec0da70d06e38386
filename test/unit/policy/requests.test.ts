// The tables are model-labelled.
import { describe, expect, test } from 'vitest';
import { evidenceOfPress } from '#shared/policy/causes';
import { operationOf, pollKey, retryKey } from '#shared/policy/operations';
import { shownBody } from '#shared/policy/request-body';
import { judgeWrite, type StepEvidence } from '#shared/policy/requests';
import { button, place, write } from './facts';

const pressed = (...given: Parameters<typeof button>): StepEvidence => ({
  ...evidenceOfPress(button(...given)),
  words: { input: 'click', heading: '', control: given[0], value: '', fields: [] },
});
const ambiguous = (label: string): StepEvidence => ({ ...pressed(label), signal: { level: 'ambiguous' } });
const unknown = pressed('Whoosh');
const besideMessage = pressed('Whoosh', { place: place({ fields: [{ kind: 'long', filled: true }] }) });
const toggled: StepEvidence = { changesValue: true };
const chose = (control: string, value: string): StepEvidence => ({
  changesValue: true,
  words: { input: 'choose', heading: '', control, value, fields: [] },
});
const saved: StepEvidence = { saves: true };
const graphql = (query: string) => `POST /graphql ${JSON.stringify({ query })}`;
const called = (method: string) =>
  `POST /web/call ${JSON.stringify({ jsonrpc: '2.0', method: 'call', params: { model: 'stock.move', method } })}`;
const batch = (...calls: [string, object?][]) =>
  `POST /jmap ${JSON.stringify({ methodCalls: calls.map(([name, given = {}], at) => [name, given, `${at}`]) })}`;
const DRAFT = { create: { a: { keywords: { $draft: true } } } };
const kindOf = (line: string, step = unknown) => judgeWrite(write(line), step).kind;

describe('a commit', () => {
  test.each<[string, StepEvidence?]>([
    ['DELETE /api/photos/7'],
    ['DELETE /api/search/indexes/7', pressed('Show more')],
    ['DELETE /auth/sessions/7'],
    ['DELETE /api/logs'],
    ['POST /items/7 _method=delete'],
    ['POST /api/invoices/31/send'],
    ['POST /api/drafts/31/send'],
    ['POST /api/cart/pay'],
    ['POST /api/logs/purge'],
    ['POST /api/lists/7/delete'],
    ['POST /api/deleteList'],
    ['POST /api/findAndDelete'],
    ['POST /api/chat.postMessage'],
    ['POST /api/trpc/user.ban?batch=1 {"0":{"id":4}}'],
    ['POST /ajax.php id=4&action=delete-comment'],
    ['POST /rpc {"jsonrpc":"2.0","method":"invoice.void","params":[4]}'],
    ['POST /rpc [{"method":"getUser"},{"method":"removeUser"}]'],
    ['POST /api/query {"sql":"DROP TABLE users"}'],
    ['POST /db/query {"statement":"MATCH (n:Guest) DETACH DELETE n"}'],
    ['POST /v1/queries {"sqlText":"DELETE FROM events"}'],
    ['POST /ws/Metering <s:Envelope><s:Body><m:RemoveMeter><Id>5</Id></m:RemoveMeter></s:Body></s:Envelope>'],
    ['POST /sandbox/execute {"code":"print(1)"}', pressed('Show output')],
    [graphql('mutation Drop($id: ID!) {\n deleteIssue(id: $id) { id } }')],
    ['PATCH /api/expenses/7 {"status":"approved"}', pressed('Review')],
    ['PATCH /api/repos/7 {"public":true}', toggled],
    ['POST /api/v1/statuses', besideMessage],
    ['POST /api/comments {"text":"hi"}'],
    ['POST /teams/4/invitations', pressed('Invite members')],
    ['POST /api/orders', pressed('HD $3.99')],
    ['POST /api/orders', pressed('Continue')],
    ['POST /api/next {"cardNumber":"4242"}', pressed('Continue')],
    ['POST /rpc/userSubmitOrder'],
    ['PUT /queries/7 {"sql":"select 1"}', ambiguous('Save')],
    ['POST /products/7 {"name":"Lamp","sort_order":3}', ambiguous('Save')],
    ['POST /rpc', pressed('Send now', { opens: true })],
    ['POST /rpc', pressed('Delete', { asksFirst: true })],
    ['POST /ticket', { formAddress: 'https://app.example/ticket' }],
    ['PUT /api/contents/draft.ipynb {"type":"notebook"}', saved],
    ['POST /api/query {"sql":"select 1"}', saved],
    [called('button_validate'), pressed('Validate')],
    [called('action_confirm'), pressed('Next')],
    [called('action_post'), pressed('Details')],
    ['POST /rpc/btnValidateInvoice'],
    ['POST /call_button/stock.picking/button_validate {"limit":80,"offset":0}'],
    [batch(['Email/query', { sort: [] }], ['Email/set', { destroy: ['m1'] }])],
    [batch(['Email/set', DRAFT], ['EmailSubmission/set', { create: { s: { emailId: '#a' } } }])],
    ['WS /live 42["message:send",{"to":4}]'],
    ['WS /kernel \u0006\u0000shell{"msg_id":"a1","msg_type":"execute_request"}{"code":"1"}'],
  ])('%s', (line, step) => expect(kindOf(line, step)).toBe('commit'));
});

describe('nothing shows what it is', () => {
  test.each<[string, StepEvidence?]>([
    ['POST /api/orders'],
    ['POST /rpc [7,1]'],
    ['PUT /api/preferences {"marketing":true}', toggled],
    ['PATCH /api/users/7 {"role":"admin"}', toggled],
    ['POST /api/subscriptions/7/pause', pressed('Pause')],
    ['POST /api/issues/7/close', pressed('Close')],
    ['POST /api/events {"title":"Lunch"}'],
    ['POST /api/tokens'],
    ['POST /Orders.aspx __EVENTTARGET=grid&__EVENTARGUMENT=Ship%242'],
    ['POST /search/watches', pressed('Notify me')],
    ['POST /workouts/log {"km":5}', pressed('Log this run')],
    ['POST /api/todos/7/check', toggled],
    ['POST /api/roles {"role":"admin"}', chose('Role', 'Admin')],
    ['POST /api/stock/info', pressed('Remind me tomorrow')],
    ['POST /api/cart/checkout'],
    ['POST /api/discounts {"percent":20}'],
    ['POST /api/cards/7/limit {"limit":500}', toggled],
    ['GET /photos/7/delete'],
    [batch(['Email/get'], ['Mailbox/set', { update: { m: { name: 'Old' } } }])],
    [batch(['Email/query', { filter: { text: 'tax' } }], ['Sieve/frobnicate'])],
    ['POST /rpc [{"jsonrpc":"2.0","method":"getUser"},{"jsonrpc":"2.0","method":"frobnicate"}]'],
    [graphql('mutation { starRepository(id: 4) { id } }'), pressed('Show more')],
    ['WS /live {"type":"move","to":4}'],
  ])('%s', (line, step) => expect(kindOf(line, step)).toBe('unknown'));
});

describe('harmless', () => {
  test.each<[string, StepEvidence?]>([
    ['POST /markup', besideMessage],
    ['POST /drafts/messages', besideMessage],
    ['PUT /api/drafts/7 {"body":"Dear"}', toggled],
    ['POST /analytics/send'],
    ['POST /analytics/send', saved],
    [graphql('query { folders { id } }'), saved],
    ['POST /collect {"action":"purchase"}', pressed('Delete', { opens: true })],
    ['POST /api/events {"event":"delete_clicked"}'],
    ['POST /ajax.php action=heartbeat'],
    ['POST /ajax.php action=wp-remove-post-lock'],
    ['DELETE /cart/items/2', pressed('Remove')],
    ['PUT /create-search-state {"beds":3}', chose('Bedrooms', '3')],
    ['POST /board/table startIndex=0&owner=me', chose('Owner', 'Me')],
    ['PUT /rest/V1/carts/mine/items/61 {"qty":2}', toggled],
    ['PUT /api/baskets/b81/items/3 {"quantity":2}', toggled],
    [graphql('query { deletedIssues { id } }')],
    [graphql('mutation { cartLinesRemove(id: 4) { id } }')],
    ['POST /api/orders {"page":2,"status":"cancelled"}', pressed('Next')],
    ['DELETE /api/baskets/71/items/3', pressed('Remove')],
    ['POST /panier action=update&qty=1', pressed('Ajouter au panier')],
    ['POST /Orders.aspx __EVENTTARGET=grid&__EVENTARGUMENT=Sort%24Date', pressed('Date')],
    ['POST /credito', pressed('Simular')],
    ['POST /api/refunds/preview'],
    ['POST /api/getPaymentStatus'],
    ['POST /api/auth/send-code', pressed('Continue')],
    ['PATCH /api/mail/7 {"read":true}', pressed('Show message')],
    ['PUT /api/preferences {"theme":"dark"}', toggled],
    ['POST /rpc', pressed('Order history')],
    ['WS /live {"type":"subscribe","channel":"prices"}'],
    ['WS /live 2'],
    ['POST /cars/models make=Volvo', chose('Make', 'Volvo')],
    ['POST /rpc/partner/web_read'],
    ['POST /sql/execute {"sql":"SELECT sum(total) FROM orders"}', pressed('Run')],
    ['PUT /users/me {"meta":{"persisted_preferences":{"panel":"open"}}}', pressed('Toggle block inserter')],
    ['PROPFIND /dav/files/Invoices'],
    ['DELETE /baskets/b7/items/2', pressed('Remove')],
    ['POST /api/charts/execute {"from":"2031-01-01","to":"2031-02-01"}', pressed('Sales by month')],
    [called('action_view_invoice')],
    [called('action_order_history'), pressed('Details')],
    ['POST /rpc/actionValidateAddress'],
    ['POST /api/coupons/validate'],
    [batch(['Email/query', { filter: { inMailbox: 'a' } }], ['Email/get'], ['Mailbox/changes'])],
    [batch(['Email/set', { ...DRAFT, destroy: ['m1'] }]), {}],
    ['POST /client/log {"level":"info"}'],
    ['PATCH /api/sessions/7 {"kernel":{"name":"python3"}}', pressed('analysis.ipynb')],
    ['PATCH /api/sessions/7?1798219957080 {"path":"Untitled.ipynb","id":"7"}'],
  ])('%s', (line, step) => expect(kindOf(line, step)).toBe('harmless'));
});

test('operations that share an address are named', () => {
  expect(write(graphql('mutation Merge { merge { id } }')).operation.label).toBe('Merge');
  expect(write('POST /ajax.php action=inline-save').operation.label).toBe('inline-save');
  expect(write('POST /index.php?rest_route=/wp/v2/tags').operation.route).toEqual(['wp', 'tags']);
  const body = '--b\r\nContent-Disposition: form-data; name="action"\r\n\r\ntrash\r\n--b--';
  expect(operationOf({ method: 'POST', url: 'https://app.example/', body }).label).toBe('trash');
});

test('a retry is told from a write to another record, and a poll from another operation', () => {
  const [first, retry, other] = ['{"id":4,"timestamp":1}', '{"id":4,"timestamp":2}', '{"id":5,"timestamp":2}'].map(
    (body) => retryKey(write(`POST /rpc ${body}`)),
  );
  expect([retry === first, other === first]).toEqual([true, false]);
  expect(pollKey(write('POST /rpc {"since":10}'))).toBe(pollKey(write('POST /rpc {"since":25}')));
  expect(pollKey(write('POST /rpc {"since":10}'))).not.toBe(pollKey(write('POST /rpc {"drop":10}')));
});

test('the person is shown a body without its secrets', () => {
  const shown = shownBody(write('POST /x {"to":"Ana","auth":{"password":"fig"},"n":"4242 4242 4242 4242"}'));
  expect(shown).toBe('to: Ana\nauth › password: •••\nn: •••');
});
