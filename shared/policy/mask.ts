// A page can echo a secret in an address, in JSON, in HTML or in a header, so each of those spellings is masked too.

export const MASK = '•••';

/** A shorter secret is masked only as a whole word, and not in base64 or hex: it would match all over by chance. */
const DISTINCTIVE_LENGTH = 6;
const BASE64 = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';
const NAMED: Record<string, string[]> = {
  '&': ['&amp;'],
  '<': ['&lt;'],
  '>': ['&gt;'],
  '"': ['&quot;'],
  "'": ['&apos;'],
};

const hex = (value: number, width: number) => value.toString(16).padStart(width, '0');
const bytesOf = (text: string) => [...new TextEncoder().encode(text)];

/** Once or twice: an address is often a parameter of another. */
const percentEncoded = (character: string) =>
  bytesOf(character)
    .map((byte) => `%(?:25)?${hex(byte, 2)}`)
    .join('');

function spellingsOf(character: string): string {
  const code = character.codePointAt(0) ?? 0;
  const spellings = [
    ...(NAMED[character] ?? []),
    percentEncoded(character),
    `&#0*${code};`,
    `&#x0*${hex(code, 1)};`,
    character
      .split('')
      .map((unit) => `\\\\u${hex(unit.charCodeAt(0), 4)}`)
      .join(''),
    `${/[\p{L}\p{N}]/u.test(character) ? '' : '\\\\{0,3}'}\\u{${hex(code, 1)}}`,
  ];
  return `(?:${spellings.join('|')})`;
}

/** Pages and replies collapse white space, so any run of it stands for any other. */
function spelledOut(secret: string): string {
  const encoded = [...new Set([' ', '\r', ...(secret.match(/\s/g) ?? [])])].map(percentEncoded);
  const space = `(?:\\s|\\+|&nbsp;|\\\\[nrtfv]|${encoded.join('|')})+`;
  const words = secret.trim().split(/\s+/);
  return words.map((word) => Array.from(word, spellingsOf).join('')).join(space);
}

/** The base64 digits that depend on the secret alone, when it starts `offset` bytes into a group of three. */
function inBase64(bytes: number[], offset: number): string {
  const bits = bytes.map((byte) => byte.toString(2).padStart(8, '0')).join('');
  const digits = (bits.slice((6 - ((offset * 8) % 6)) % 6).match(/.{6}/g) ?? []).map((six) =>
    BASE64.charAt(Number.parseInt(six, 2)),
  );
  const core = digits.join('').replace(/[+/]/g, (digit) => (digit === '+' ? '(?:[+-]|%2b)' : '(?:[/_]|%2f)'));
  return `${core}(?:[\\w+/-]?=+)?`;
}

function patternFor(secret: string): RegExp {
  if (secret.length < DISTINCTIVE_LENGTH) return new RegExp(`(?<![a-z\\d])${spelledOut(secret)}(?![a-z\\d])`, 'giu');
  const bytes = bytesOf(secret);
  const encoded = [0, 1, 2].map((offset) => inBase64(bytes, offset));
  return new RegExp([spelledOut(secret), ...encoded, bytes.map((byte) => hex(byte, 2)).join('')].join('|'), 'giu');
}

const patterns = new Map<string, RegExp>();

export function maskSecrets(text: string, secrets: readonly (string | { value: string })[]): string {
  const values = secrets.map((secret) => (typeof secret === 'string' ? secret : secret.value));
  // Longest first, so that a secret which contains another goes whole.
  const ordered = values.filter((value) => value.trim() !== '').sort((a, b) => b.length - a.length);
  return ordered.reduce((masked, value) => {
    const pattern = patterns.get(value) ?? patternFor(value);
    patterns.set(value, pattern);
    return masked.replace(pattern, MASK);
  }, text);
}

const PASSWORD_PARAMETER = /([?&][^=&#\s]{0,60}(?:password|passwd|passwort|passcode|pwd)(?:\]|%5d)?\d?=)[^&#]+/gi;

/** A form that is sent by GET puts its password in the address, whoever typed it. */
export function maskPasswordsIn(address: string): string {
  return address.replace(PASSWORD_PARAMETER, `$1${MASK}`);
}
