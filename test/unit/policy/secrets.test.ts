import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, describe, expect, test } from 'vitest';
import { maskSecrets } from '#shared/policy/mask';
import { quote } from '#shared/snapshot/notation';
import { readSecretsFile } from '../../../host/files/secrets-file';

const folder = mkdtempSync(join(tmpdir(), 'secrets-'));
afterAll(() => rmSync(folder, { recursive: true }));

function read(content: string | Uint8Array) {
  const file = join(folder, 'secrets.txt');
  writeFileSync(file, content);
  return readSecretsFile(file);
}

describe('the secrets file', () => {
  const plain = '[shop.example, pay.example]\nPASSWORD=plüm=tree#4\n';

  test.each([
    ['plain', plain],
    ['with a BOM and CRLF', `\uFEFF${plain.replaceAll('\n', '\r\n')}`],
    ['in UTF-16', Buffer.from(`\uFEFF${plain}`, 'utf16le')],
    [
      'with comments and blank lines',
      '# mine\n\n[shop.example pay.example] # shops\n  ; old\n\nPASSWORD = plüm=tree#4 # new',
    ],
    ['in double quotes', '[https://Shop.example/login; *.pay.example]\nexport PASSWORD="plüm=tree#4"  # new'],
    ['in single quotes', "[shop.example,pay.example,]\n\tpassword = 'plüm=tree#4' "],
    ['in curly quotes', '[shop.example, pay.example]\nPASSWORD=“plüm=tree#4”'],
  ])('reads the same %s', (_, content) => {
    expect(read(content)).toEqual([{ name: 'PASSWORD', value: 'plüm=tree#4', sites: ['shop.example', 'pay.example'] }]);
  });

  test('keeps spaces, # and backslashes inside quotes', () => {
    expect(read('[a.example]\nA=" x # \\n"y "')[0]?.value).toBe(' x # \\n"y ');
  });

  test.each([
    ['A=hunter2', /line 1: a secret needs its sites/],
    ['[a.example]\n\nhunter2', /line 3: expected NAME=value/],
    ['[a.example]\nA="hunter2', /line 2: .*quote/],
    ['[a.example]\nA= #hunter2', /line 2: the value is empty/],
    ['[a.example]\nA=hunter\u00a02', /line 2: .*no-break space/],
    ['[*]\nA=hunter2', /line 1: expected hosts/],
    ['[a.example]\nA=hunter2\nA=hunter3', /line 3: A is already set/],
    [Buffer.from('[a.example]\nA=hunter2é', 'latin1'), /line 2: .*UTF-8/],
  ])('names the bad line of %j, and does not show it', (content, message) => {
    expect(() => read(content)).toThrow(message);
    expect(() => read(content)).not.toThrow(/hunter/);
  });
});

describe('masking', () => {
  const secret = fc.string({ unit: 'grapheme', minLength: 2, maxLength: 12 }).map((middle) => `Pl${middle}7&]"m`);
  const spellings: Record<string, (text: string) => string> = {
    plain: (text) => text,
    'an address': encodeURIComponent,
    'an address in an address': (text) => encodeURIComponent(encodeURIComponent(text)),
    'a form': (text) => new URLSearchParams({ text }).toString().slice('text='.length),
    JSON: (text) => JSON.stringify(text).slice(1, -1),
    HTML: (text) => text.replaceAll('&', '&amp;').replaceAll('"', '&quot;').replaceAll('<', '&#60;'),
    'the notation': (text) => quote(text, 500),
    base64: (text) => Buffer.from(text).toString('base64'),
    hex: (text) => Buffer.from(text).toString('hex'),
  };

  test.each(Object.entries(spellings))('hides a secret in %s', (_, spell) => {
    fc.assert(
      fc.property(secret, (value) => {
        expect(maskSecrets(`before ${spell(value)} after`, [value])).toBe('before ••• after');
      }),
      { seed: 5, numRuns: 50 },
    );
  });

  test('hides a secret wherever it starts in a Basic header', () => {
    for (const user of ['ab', 'abc', 'abcd']) {
      const header = Buffer.from(`${user}:plum-tree-42`).toString('base64url');
      expect(maskSecrets(header, ['plum-tree-42'])).toMatch(/^.{4,7}•••.?$/);
    }
  });

  test('hides a short secret only as a whole word', () => {
    expect(maskSecrets('[e1234 PIN 1234] 912345', ['1234'])).toBe('[e1234 PIN •••] 912345');
  });
});
