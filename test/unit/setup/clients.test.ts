import fs from 'node:fs';
import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { expect, test } from 'vitest';
import { jsonFormat } from '../../../host/setup/clients/json-format';
import { uninstall } from '../../../host/setup/uninstall';
import { pretendMachine, put } from './pretend-machine';

const CURSOR = '.cursor/mcp.json';
const CODEX = '.codex/config.toml';
const read = (file) => fs.readFileSync(file, 'utf8');
const valueOf = (file) => (file.endsWith('.toml') ? parseToml : parse)(read(file).replace(/^\uFEFF/, ''));

function withConfig(name: string, content: string | Uint8Array, system?: 'linux' | 'macos' | 'windows') {
  const pc = pretendMachine(system);
  pc.withChrome();
  return { ...pc, file: put(pc.at(name), content) };
}

test.each([
  ['linux', '.config/Claude/claude_desktop_config.json', 'mcpServers'],
  ['macos', 'Library/Application Support/Claude/claude_desktop_config.json', 'mcpServers'],
  ['windows', 'AppData/Roaming/Claude/claude_desktop_config.json', 'mcpServers'],
  ['windows', 'AppData/Local/Packages/Claude_abc/LocalCache/Roaming/Claude/claude_desktop_config.json', 'mcpServers'],
  ['macos', '.claude.json', 'mcpServers'],
  ['linux', CURSOR, 'mcpServers'],
  ['linux', '.config/Code/User/mcp.json', 'servers'],
  ['macos', 'Library/Application Support/Code/User/mcp.json', 'servers'],
  ['windows', 'AppData/Roaming/Code/User/mcp.json', 'servers'],
  ['linux', CODEX, 'mcp_servers'],
  ['windows', CODEX, 'mcp_servers'],
  ['linux', '.gemini/settings.json', 'mcpServers'],
] as const)('on %s, an empty %s gets the launcher', async (system, name, section) => {
  const pc = withConfig(name, '', system);
  await pc.install('--yes');
  expect(valueOf(pc.file)[section].pillion).toMatchObject(
    system === 'windows'
      ? { command: 'cmd.exe', args: ['/d', '/c', 'call', pc.at('.pillion/bin/pillion.cmd')] }
      : { command: pc.at('.pillion/bin/pillion'), args: [] },
  );
});

const OTHER = '"other": { "command": "x" }';

test.each([
  ['comments', CURSOR, `// top\n{\n  "mcpServers": { // ours\n    /* first */\n    ${OTHER} // last\n  }\n}\n`],
  ['a BOM and CRLF', CURSOR, `\uFEFF{\r\n\t"mcpServers": {\r\n\t\t${OTHER}\r\n\t}\r\n}\r\n`],
  ['trailing commas', CURSOR, `{\n    "mcpServers": {\n        ${OTHER},\n    },\n}`],
  ['one line', CURSOR, `{"big":12345678901234567890,"mcpServers":{${OTHER}}}`],
  ['a repeated section', CURSOR, `{"mcpServers":{},"mcpServers":{${OTHER}}}`],
  ['TOML comments and CRLF', CODEX, '# top\r\n[mcp_servers.other]\r\ncommand = "x" # why'],
  ['a TOML BOM', CODEX, '\uFEFFseed = 9007199254740993\n[mcp_servers]\nother = { command = "x" }\n'],
])('a file with %s is only added to, backed up, and restored byte for byte', async (_, name, original) => {
  const pc = withConfig(name, original);
  const before = pc.contents();
  await pc.install('--yes');

  const text = read(pc.file);
  expect(text).toContain(pc.at('.pillion/bin/pillion'));
  const commonStart = original.split('').findIndex((letter, index) => letter !== text[index]);
  expect(commonStart === -1 || text.endsWith(original.slice(commonStart))).toBe(true);
  if (original.includes('\r\n')) expect(text).not.toMatch(/[^\r]\n/);
  expect(read(`${pc.file}.pillion-backup`)).toBe(original);

  await pc.run(uninstall);
  expect(pc.contents()).toEqual(before);
});

test.each([
  [CURSOR, '{\n  "mcpServers": {\n    "a": 1\n    "b": 2\n  }\n}', 'line 4 is not valid JSON (comma expected)'],
  [CURSOR, '[]', 'does not hold an object'],
  [CURSOR, '{"mcpServers": []}', '"mcpServers" is not an object'],
  [CURSOR, Buffer.from('\uFEFF{}', 'utf16le'), 'not saved as UTF-8'],
  [CURSOR, Buffer.from('{"name": "José"}', 'latin1'), 'not saved as UTF-8'],
  [CODEX, 'model = "a"\nmodel = "b"', 'line 2 is not valid TOML'],
  [CODEX, 'mcp_servers = { other = { command = "x" } }', 'cannot be edited safely'],
])('%s holding %j is left alone, with the reason and a snippet', async (name, original, reason) => {
  const pc = withConfig(name, original);
  const { code, text } = await pc.install('--yes');
  expect(code).toBe(0);
  expect(text).toContain(reason);
  expect(text).toMatch(/merge this into it:.*pillion.*command/s);
  expect(fs.readFileSync(pc.file)).toEqual(Buffer.from(original));
});

test.each([
  [CURSOR, `{\n  "mcpServers": {\n    // kept\n    ${OTHER}\n  }\n}`, (text) => `${text}\n// later`],
  [
    CODEX,
    '[mcp_servers.other]\ncommand = "x"\n',
    (text) => `${text}[mcp_servers.pillion.env]\nA = "1"\n# later\n[tui]\n`,
  ],
])('flags added to %s survive an upgrade, and other edits survive uninstall', async (name, original, edit) => {
  const pc = withConfig(name, original);
  await pc.install('--yes');
  const edited = edit(read(pc.file).replace('[]', '["--allow-eval"]'));
  put(pc.file, edited);
  await pc.install('--yes');
  expect(read(pc.file)).toBe(edited);

  await pc.run(uninstall);
  expect(read(pc.file)).toContain(original);
  expect(read(pc.file)).toContain('later');
  expect(read(pc.file)).not.toContain('pillion');
});

test('a "pillion" server that runs something else is never touched', async () => {
  const original = '{"mcpServers": {"pillion": {"command": "node", "args": ["dev.js"]}}}';
  const pc = withConfig(CURSOR, original);
  expect((await pc.install('--yes')).text).toContain('runs something else');
  await pc.run(uninstall);
  expect(read(pc.file)).toBe(original);
});

test('a linked file stays a link with its permissions, and a read-only one is respected', async () => {
  const pc = withConfig('dotfiles/mcp.json', '{}');
  fs.chmodSync(pc.file, 0o640);
  fs.mkdirSync(pc.at('.cursor'));
  fs.symlinkSync(pc.file, pc.at(CURSOR));
  put(pc.at(CODEX), '# managed', 0o444);

  expect((await pc.install('--yes')).text).toContain('it is read-only');
  expect(read(pc.at(CODEX))).toBe('# managed');
  expect(fs.lstatSync(pc.at(CURSOR)).isSymbolicLink()).toBe(true);
  expect(fs.statSync(pc.file).mode & 0o777).toBe(0o640);
  expect(read(pc.file)).toContain('pillion');
});

test('a file is made only for a client that is there, and goes again on uninstall', async () => {
  const pc = withConfig('.gemini/history', '');
  const before = pc.contents();
  await pc.install('--yes');
  expect(fs.readdirSync(pc.at()).toSorted()).toEqual(['.config', '.gemini', '.pillion']);
  expect(valueOf(pc.at('.gemini/settings.json')).mcpServers).toHaveProperty('pillion');
  await pc.run(uninstall);
  expect(pc.contents()).toEqual(before);
});

test.each([[[]], [['--yes', '--no-clients']]])(
  'with flags %j and nobody to ask, clients are left alone',
  async (flags) => {
    const pc = withConfig(CURSOR, '{}');
    await pc.install(...flags);
    expect(read(pc.file)).toBe('{}');
  },
);

test('adding and removing a server anywhere keeps every other server and comment', () => {
  const gap = fc.constantFrom('', ' ', '\n  ', '\r\n\t', '/* a, } */', ' // b, {\n');
  const names = fc.shuffledSubarray(['a', 'b', 'c', 'pillion']);
  const comments = (text) => text.match(/\/\* a, } \*\/|\/\/ b, {/g) ?? [];
  fc.assert(
    fc.property(names, fc.infiniteStream(gap), fc.boolean(), (servers, gaps, trailing) => {
      const space = () => gaps.next().value;
      const members = servers.map((name) => `${space()}"${name}": {}${space()}`).join(',');
      const text = `${space()}{${space()}"s": {${members}${trailing && members ? ',' : ''}${space()}}${space()}}`;
      const others = Object.fromEntries(servers.filter((name) => name !== 'pillion').map((name) => [name, {}]));

      const removed = jsonFormat.remove(text, 's', 'pillion');
      const added = jsonFormat.add(removed, 's', 'pillion', { command: 'x' });
      expect(jsonFormat.parse(removed)).toEqual({ s: others });
      expect(jsonFormat.parse(added)).toEqual({ s: { ...others, pillion: { command: 'x' } } });
      expect(comments(added)).toEqual(comments(text));
      if (!trailing && comments(text).length === 0) expect(JSON.parse(removed)).toEqual({ s: others });
    }),
    { seed: 1, numRuns: 1000 },
  );
});
