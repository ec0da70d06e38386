import assert from 'node:assert/strict';
import { createHash, randomBytes } from 'node:crypto';
import type { SiteRequest } from '../../support/site';
import type { Field } from '../contenders/contender';
import { expectIn, PEERS, type Scenario } from './scenario';

const text = (name: string, value: string): Field => ({ name, value, type: 'textbox' });

const TEN_FIELDS: Field[] = [
  text('Username', 'ana'),
  text('Given name', 'Ana'),
  text('Family name', 'Sousa'),
  text('Email', 'ana@example.org'),
  text('Phone', '5550100'),
  text('Street', '12 Harbour Road'),
  text('City', 'Porto'),
  text('Postcode', '4000-001'),
  { name: 'Country', value: 'Portugal', type: 'combobox' },
  { name: 'Newsletter', value: 'true', type: 'checkbox' },
];

const asPosted = (fields: Field[]) =>
  String(new URLSearchParams(fields.map(({ name, value }): [string, string] => [name, value])));

function signUpPage(given = new URLSearchParams(), problem = ''): string {
  const control = ({ name, type }: Field) => {
    const value = given.get(name) ?? '';
    if (type === 'textbox') return `<input id="${name}" name="${name}" value="${value}">`;
    if (type === 'checkbox')
      return `<input id="${name}" name="${name}" type="checkbox" value="true" ${value && 'checked'}>`;
    const options = ['Japan', 'Kenya', 'Portugal'].map(
      (option) => `<option ${option === value ? 'selected' : ''}>${option}`,
    );
    return `<select id="${name}" name="${name}">${options.join('')}</select>`;
  };
  const fields = TEN_FIELDS.map((field) => `<p><label for="${field.name}">${field.name}</label> ${control(field)}`);
  return `<h1>Join</h1>${problem}<form method="post" action="/join">${fields.join('')}<p><button>Create account</button></form>`;
}

export const click: Scenario = {
  rows: {
    ms: { label: 'Click, until its outcome can be read', unit: 'ms', bar: { times: 4, rivals: ['playwright'] } },
  },
  async prepare(stage) {
    const page = `<h1>Order</h1><button onclick="out.textContent = 'Delivery takes 3 days'">Show details</button><p id="out"></p>`;
    const { url } = await stage.site({ '/click': page });
    return [
      async (contender) => {
        const view = await contender.arrive(`${url}/click`);
        const { ms, result } = await contender.meter.measure(() => contender.click(view, 'Show details'));
        expectIn(result, 'Delivery takes 3 days');
        return { ms };
      },
    ];
  },
};

export const fill: Scenario = {
  rows: {
    ms: { label: 'Fill ten fields, given by label, and read them back', unit: 'ms', bar: { times: 2, rivals: PEERS } },
  },
  async prepare(stage) {
    const { url } = await stage.site({ '/form': signUpPage() });
    return [
      async (contender) => {
        const view = await contender.arrive(`${url}/form`);
        const { ms } = await contender.meter.measure(() => contender.fill(view, TEN_FIELDS));
        assert.equal(
          await contender.evaluate('new URLSearchParams(new FormData(document.forms[0])).toString()'),
          asPosted(TEN_FIELDS),
        );
        return { ms };
      },
    ];
  },
};

function uploading(size: number): Scenario['prepare'] {
  return async (stage) => {
    const bytes = randomBytes(size);
    const file = stage.file('report.pdf', bytes);
    const { url } = await stage.site({
      '/upload': '<h1>Claim</h1><label for="file">Receipt</label> <input id="file" type="file">',
    });
    const digestOfChosenFile = `file.files[0].arrayBuffer().then((data) => crypto.subtle.digest('SHA-256', data))
      .then((digest) => btoa(String.fromCharCode(...new Uint8Array(digest))))`;
    return [
      async (contender) => {
        const view = await contender.arrive(`${url}/upload`);
        const { ms, tokens } = await contender.meter.measure(() => contender.upload(view, 'Receipt', file));
        assert.equal(await contender.evaluate(digestOfChosenFile), createHash('sha256').update(bytes).digest('base64'));
        return { ms, tokens };
      },
    ];
  };
}

export const upload: Scenario = {
  rows: { tokens: { label: 'Upload a 48 KiB file', unit: 'tokens', bar: { atMost: 85 } } },
  maxRuns: 1,
  prepare: uploading(48 * 1024),
};

export const largeUpload: Scenario = {
  rows: { ms: { label: 'Upload a 100 MiB file', unit: 'ms' } },
  maxRuns: 1,
  prepare: uploading(100 * 1024 * 1024),
};

function join({ body }: SiteRequest): string {
  const given = new URLSearchParams(body);
  return given.get('Username') === 'ana'
    ? signUpPage(given, '<p role="alert">That username is taken</p>')
    : '<h1>Welcome aboard</h1>';
}

export const signUp: Scenario = {
  rows: {
    calls: { label: 'Sign up, with one correction', unit: 'calls' },
    tokens: { label: 'Sign up: calls and replies', unit: 'tokens' },
    toolList: { label: 'Tool list and instructions', unit: 'tokens' },
    overTurns: { label: 'Sign up: all that the model reads, summed over its turns', unit: 'tokens' },
  },
  maxRuns: 1,
  async prepare(stage) {
    const site = await stage.site({ '/form': signUpPage(), '/join': join });
    const correction = text('Username', 'ana2');
    return [
      async (contender) => {
        site.requests.length = 0;
        const measured = await contender.meter.measure(async () => {
          const refused = await contender.fill(
            await contender.arrive(`${site.url}/form`),
            TEN_FIELDS,
            'Create account',
          );
          expectIn(refused, 'That username is taken');
          expectIn(await contender.fill(refused, [correction], 'Create account'), 'Welcome aboard');
        });
        assert.deepEqual(
          site.writes().map(({ body }) => body),
          [asPosted(TEN_FIELDS), asPosted(TEN_FIELDS.with(0, correction))],
        );
        const toolList = await contender.meter.toolListTokens();
        return {
          calls: measured.calls,
          tokens: measured.tokens,
          toolList,
          overTurns: measured.tokensOverTurns(toolList),
        };
      },
    ];
  },
};
