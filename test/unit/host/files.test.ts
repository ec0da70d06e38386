import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { answerFileRequest } from '../../../host/files/requests';

const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'pillion-files-')));
afterAll(() => fs.rmSync(root, { recursive: true }));

const at = (name) => `${root}/${name}`;
for (const name of [
  'open/photo.PNG',
  'open/..dots.txt',
  'open/.env',
  'open/.git/config',
  'open/secrets.txt',
  'open/state/run/a.json',
  'open/state/output/saved.md',
  'open-not/plan.txt',
]) {
  fs.mkdirSync(path.dirname(at(name)), { recursive: true });
  fs.writeFileSync(at(name), name);
}
fs.symlinkSync(at('open-not/plan.txt'), at('open/to-file'));
fs.symlinkSync(at('open-not'), at('open/to-folder'));
fs.symlinkSync(at('open/.env'), at('open/to-hidden'));
fs.symlinkSync(at('open-not/new.txt'), at('open/dangling.txt'));
fs.symlinkSync(at('open'), at('alias'));

const scopeOf = (folder) => ({
  folders: async () => [at(folder)],
  output: at('open/state/output'),
  withheld: [at('open/state'), at('open/secrets.txt')],
});
const stat = (file, folder = 'open') => answerFileRequest(scopeOf(folder), { op: 'stat', path: file });
const save = (file, text = 'text') => answerFileRequest(scopeOf('open'), { op: 'save', path: file, data: btoa(text) });
const refusal = { code: 'not_allowed', message: expect.stringContaining('--allow-dir') };

describe('reading', () => {
  test('gives name, size and type', async () => {
    expect(await stat(at('open/photo.PNG'))).toMatchObject({ name: 'photo.PNG', size: 14, type: 'image/png' });
  });

  test('gives a range, cut at the end of the file', async () => {
    const request = { op: 'read', path: at('open/photo.PNG'), offset: 5, length: 100 };
    expect(atob(await answerFileRequest(scopeOf('open'), request))).toBe('photo.PNG');
  });

  test('finds a relative path in the allowed folders and the output folder', async () => {
    expect([(await stat('photo.PNG')).name, (await stat('saved.md')).name]).toEqual(['photo.PNG', 'saved.md']);
  });

  test('works in an allowed folder that is a link, or is hidden itself', async () => {
    expect((await stat(at('open/photo.PNG'), 'alias')).size).toBe(14);
    expect((await stat(at('open/.git/config'), 'open/.git')).name).toBe('config');
  });

  test.each([
    'open-not/plan.txt',
    'open-not/absent.txt',
    'open/../open-not/plan.txt',
    'open/to-file',
    'open/to-folder/plan.txt',
    'open/.env',
    'open/..dots.txt',
    'open/.git/config',
    'open/to-hidden',
    'open/secrets.txt',
    'open/state/run/a.json',
  ])('refuses %s', async (name) => {
    await expect(stat(at(name))).rejects.toMatchObject(refusal);
    const request = { op: 'read', path: at(name), offset: 0, length: 1 };
    await expect(answerFileRequest(scopeOf('open'), request)).rejects.toMatchObject(refusal);
  });

  test('tells a missing file, a folder and a huge file apart', async () => {
    fs.writeFileSync(at('open/huge.bin'), '');
    fs.truncateSync(at('open/huge.bin'), 2 ** 30);
    await expect(stat(at('open/absent.txt'))).rejects.toMatchObject({ code: 'not_found' });
    await expect(stat(at('open'))).rejects.toMatchObject({ code: 'bad_args' });
    await expect(stat(at('open/huge.bin'))).rejects.toMatchObject({ code: 'too_large' });
  });
});

describe('saving', () => {
  test('puts a relative path in the output folder, making folders on the way', async () => {
    expect(await save('notes/today.md', 'kept')).toBe(at('open/state/output/notes/today.md'));
    expect(fs.readFileSync(at('open/state/output/notes/today.md'), 'utf8')).toBe('kept');
  });

  test('never overwrites, even when saves race', async () => {
    const files = await Promise.all(['a', 'b', 'c'].map((text) => save(at('open/same.txt'), text)));
    expect(files.map((file) => fs.readFileSync(file, 'utf8'))).toEqual(['a', 'b', 'c']);
    expect(new Set(files)).toEqual(new Set(['same', 'same-2', 'same-3'].map((name) => at(`open/${name}.txt`))));
  });

  test.each(['../run/b.json', at('open/to-folder/new/a.txt'), at('open/.git/hooks/run')])(
    'refuses %s',
    async (file) => {
      await expect(save(file)).rejects.toMatchObject(refusal);
    },
  );

  test('does not write through a dangling link', async () => {
    expect(await save(at('open/dangling.txt'))).toBe(at('open/dangling-2.txt'));
    expect(fs.readdirSync(at('open-not'))).toEqual(['plan.txt']);
  });

  test('wants a file name, not a folder', async () => {
    await expect(save(at('open'))).rejects.toMatchObject({ code: 'bad_args' });
  });
});
