import { expect, test } from 'vitest';
import { secretsOfSite } from '../../../extension/background/clients/frame-secrets';

const SECRETS = [
  { name: 'BANK', value: 'one', sites: ['bank.example'] },
  { name: 'MAIL', value: 'two', sites: ['mail.example', 'post.example'] },
];

test.each([
  ['https://bank.example', ['one']],
  ['https://login.post.example:8443', ['two']],
  ['https://bank.example.ads.example', []],
  ['about:srcdoc', []],
])('a frame at %s is given %j', (url, values) => {
  expect(secretsOfSite(SECRETS, url)).toEqual(values);
});
