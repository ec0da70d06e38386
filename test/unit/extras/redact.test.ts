import fc from 'fast-check';
import { expect, test } from 'vitest';
import { credentialsIn, redact } from '../../../extension/background/tools/extras/redact';

test.each([
  ['/cb?code=4f9a&state=home#access_token=abc', '/cb?code=•••&state=home#access_token=•••'],
  ['https://sam:tulip@shop.example/a', 'https://•••@shop.example/a'],
  ['/f.zip?X-Amz-Signature=9f&X-Amz-Expires=60', '/f.zip?X-Amz-Signature=•••&X-Amz-Expires=60'],
  ['/in?next=%2Fcb%3Ftoken%3Dabc9%26a%3D1&b=2', '/in?next=%2Fcb%3Ftoken%3D•••%26a%3D1&b=2'],
  ['user%5Bpassword%5D=red+tulip&user%5Bname%5D=sam', 'user%5Bpassword%5D=•••&user%5Bname%5D=sam'],
  ['password=%5Btulip&senha=[abc&name=sam', 'password=•••&senha=•••&name=sam'],
  ['{"newPassword": "red \\"tulip\\" field", "pin": 1234}', '{"newPassword": "•••", "pin": •••}'],
  ['{"tokens":["a]",{"b":1}],"page":2}', '{"tokens":•••,"page":2}'],
  ['{"data":"{\\"apiKey\\":\\"k1\\",\\"n\\":1}"}', '{"data":"{\\"apiKey\\":\\"•••\\",\\"n\\":1}"}'],
  ['[{"name":"cvv","value":"123"}]', '[{"name":"cvv","value":"•••"}]'],
  [
    '<input value="x1" name="_csrf"><input name=q value=shoes>',
    '<input value="•••" name="_csrf"><input name=q value=shoes>',
  ],
  ['<wsse:Password Type="t">tulip</wsse:Password>', '<wsse:Password Type="t">•••</wsse:Password>'],
  ['got eyJhbGciOiJIUzI1.eyJzdWIi.c2ln and Bearer a1b2c3d4e5', 'got ••• and Bearer •••'],
])('masks %s', (text, masked) => {
  expect(redact(text, 'sent')).toBe(masked);
});

test.each([
  '{"code":"E_LIMIT","author":"sam","passenger":"lee","session":null,"token":""}',
  '{"errors":{"password":["is too short"]}}',
  'Invalid token: expected a number',
  'Basic authentication is off',
])('keeps what helps to debug: %s', (text) => {
  expect(redact(text, 'received')).toBe(text);
});

test('what was sent is masked in the answer under any name', () => {
  const known = credentialsIn('Authorization: Bearer abc123xyz\npassword=red+tulip%21');
  expect(redact('bad abc123xyz for "red tulip!"', 'received', known)).toBe('bad ••• for "•••"');
});

test('any password is masked whole, in JSON and in a form', () => {
  fc.assert(
    fc.property(fc.string({ minLength: 1, unit: 'grapheme' }), (password) => {
      expect(redact(JSON.stringify({ password, n: 1 }), 'sent')).toBe('{"password":"•••","n":1}');
      expect(redact(String(new URLSearchParams({ password, n: '1' })), 'sent')).toBe('password=•••&n=1');
    }),
    { seed: 7 },
  );
});
