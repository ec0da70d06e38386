import { expect, test } from 'vitest';
import { judgeRequest, type RequestCause } from '#shared/policy/requests';
import { button, place } from './facts';

const unknown = { pressed: button('Whoosh') };
const besideMessage = { pressed: button('Whoosh', { place: place({ fields: [{ kind: 'long', filled: true }] }) }) };
const graphql = (query: string) => `POST /graphql ${JSON.stringify({ query })}`;

function isHeld(line: string, cause: RequestCause): boolean {
  const [method = '', path, ...body] = line.split(' ');
  const request = { method, url: `https://app.example${path}`, body: body.join(' '), byEnter: false };
  return judgeRequest(request, cause).kind === 'commit';
}

test.each<[string, RequestCause]>([
  ['DELETE /api/photos/7', unknown],
  ['POST /api/invoices/31/send', unknown],
  ['POST /api/chat.postMessage', unknown],
  ['POST /ajax.php id=4&action=delete-comment', unknown],
  [graphql('mutation Drop($id: ID!) {\n deleteIssue(id: $id) { id } }'), unknown],
  ['POST /api/v1/statuses', besideMessage],
  ['POST /teams/4/invitations', { pressed: button('Invite members') }],
  ['POST /api/orders', { pressed: button('HD $3.99') }],
  ['POST /rpc', { pressed: button('Send now', { opens: true }) }],
  ['POST /rpc', { chosen: 'Delete record' }],
  ['POST /rpc', { buttons: [button('Cancel'), button('Send money')] }],
  ['POST /ticket', { formAddress: 'https://app.example/ticket' }],
])('holds %s', (line, cause) => expect(isHeld(line, cause)).toBe(true));

test.each<[string, RequestCause]>([
  ['POST /api/orders', unknown],
  ['POST /markup', besideMessage],
  ['POST /drafts/messages', besideMessage],
  ['POST /analytics/send', unknown],
  ['POST /ajax.php action=heartbeat', unknown],
  ['DELETE /cart/items/2', unknown],
  ['DELETE /favourites/2', {}],
  ['GET /photos/7/delete', unknown],
  [graphql('query { deletedIssues { id } }'), unknown],
  ['POST /rpc', { chosen: 'Deleted' }],
  ['POST /rpc', { pressed: button('Send money', { role: 'tab' }) }],
])('lets %s through', (line, cause) => expect(isHeld(line, cause)).toBe(false));
