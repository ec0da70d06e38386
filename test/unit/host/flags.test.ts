import { expect, test } from 'vitest';
import { parseFlags } from '../../../host/session/flags';

const parse = (line, env = {}) => parseFlags(line.split(' ').filter(Boolean), env);

test.each([
  ['', {}, 'ask'],
  ['--launch', {}, 'trust'],
  ['--allow-submit', {}, 'off'],
  ['--launch', { PILLION_GUARD: 'read-only' }, 'read-only'],
  ['--guard ask', { PILLION_GUARD: 'off' }, 'ask'],
])('"%s" with %j guards in %s mode', (line, env, mode) => {
  expect(parse(line, env).settings.guard).toBe(mode);
});

test('hosts are read however they are written', () => {
  const { settings } = parse('--block-hosts https://Bank.example/login,*.mail.example --block-hosts localhost:3000');
  expect(settings.blockHosts).toEqual(['bank.example', 'mail.example', 'localhost']);
});

test.each([
  ['--guard of', /--guard cannot be "of". Use one of/],
  ['--guard ask --allow-submit', /cannot go with/],
  ['--allow-hosts=', /at least one host/],
  ['--block-hosts a*b', /not a host/],
  ['--headless', /need --launch/],
  ['--profile work', /core, browse, full/],
  ['--gaurd off', /--gaurd/],
])('"%s" is refused rather than guessed at', (line, message) => {
  expect(() => parse(line)).toThrow(message);
});
