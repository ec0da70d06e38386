// [example.com, example.org]
// PASSWORD = "plum tree"   # a comment
import { readFileSync } from 'node:fs';
import { parseHost } from '#shared/policy/hosts';
import { messageOf, PillionError } from '#shared/protocol/errors';
import type { Secret } from '#shared/protocol/settings';

/** Word processors curl the quotes that people type. */
const CLOSING_QUOTES: Record<string, string> = { '"': '"', "'": "'", '“': '”', '‘': '’', '„': '“' };

function decode(bytes: Buffer): string {
  const byteOrderMark = bytes.subarray(0, 2).toString('hex');
  const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[byteOrderMark] ?? 'utf-8';
  return new TextDecoder(encoding).decode(bytes);
}

function parseSites(list: string): string[] {
  const typed = list.split(/[\s,;"']+/).filter(Boolean);
  const sites = typed.flatMap((site) => parseHost(site) ?? []);
  if (sites.length === 0 || sites.length < typed.length) throw new Error('expected hosts, such as [example.com]');
  return sites;
}

/** There are no escapes: a backslash in a password is a backslash. */
function parseValue(typed: string): string {
  const text = typed.trim();
  const closing = CLOSING_QUOTES[text.charAt(0)];
  if (closing === undefined) {
    const bare = typed.replace(/\s#.*/, '').trim();
    if (bare.includes('\u00a0'))
      throw new Error('the value holds a no-break space; retype it, or keep it by putting the value in quotes');
    return bare;
  }
  const quoted = new RegExp(`^.(.*?)${closing}(\\s+#.*)?$`).exec(text);
  if (!quoted) throw new Error('the value opens a quote but does not end with one');
  return quoted[1] ?? '';
}

function parseSecret(line: string, sites: string[], earlier: Secret[]): Secret {
  const [, typedName, typed = ''] = /^(?:export\s+)?([\p{L}\p{N}_.-]+)\s*=(.*)$/u.exec(line) ?? [];
  const name = typedName?.toUpperCase();
  if (name === undefined) throw new Error('expected NAME=value, or [example.com]');
  if (sites.length === 0) throw new Error('a secret needs its sites on a line above it, such as [example.com]');
  const value = parseValue(typed);
  if (value.trim() === '') throw new Error('the value is empty (put it in quotes if it starts with #)');
  if (/[\uFFFD\0]/.test(value)) throw new Error('the value is not UTF-8; save the file as UTF-8');
  if (earlier.some((other) => other.name === name && other.sites.some((site) => sites.includes(site)))) {
    throw new Error(`${name} is already set for this site`);
  }
  return { name, value, sites };
}

function readText(path: string): string {
  try {
    return decode(readFileSync(path));
  } catch (error) {
    throw new PillionError('bad_args', `Cannot read the secrets file: ${messageOf(error)}`);
  }
}

/** An error gives the number of the bad line and never its text, which may hold a secret. */
export function readSecretsFile(path: string): Secret[] {
  const secrets: Secret[] = [];
  let sites: string[] = [];
  for (const [index, typed] of readText(path)
    .split(/\r\n|\r|\n/)
    .entries()) {
    const line = typed.trim();
    if (line === '' || /^(#|;|\/\/)/.test(line)) continue;
    try {
      const section = /^\[(.*?)\]\s*([#;].*)?$/.exec(line);
      if (section) sites = parseSites(section[1] ?? '');
      else secrets.push(parseSecret(line, sites, secrets));
    } catch (error) {
      throw new PillionError('bad_args', `${path}, line ${index + 1}: ${messageOf(error)}.`);
    }
  }
  return secrets;
}
