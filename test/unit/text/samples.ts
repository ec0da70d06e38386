import fc from 'fast-check';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { mark, replaceMarks } from '#shared/snapshot/marks';

const REGIONS = 'AR AU BD BR CH DE EG ET FI GB IN IS JP KE KZ MX NZ PH SA TH UA US VN ZA'.split(' ');
const LOCALES = 'am ar bo de el en fi he hi hy ja ka km ko my pl ru si ta th tr vi zh zh-Hant'.split(' ');

function inLanguage(locale: string): string {
  const regions = new Intl.DisplayNames(locale, { type: 'region' });
  const dates = new Intl.DateTimeFormat(locale, { dateStyle: 'full', timeZone: 'UTC' });
  return REGIONS.map((region, month) => `${regions.of(region)}, ${dates.format(Date.UTC(2020, month, month))}.`).join(
    ' ',
  );
}

const bytes = Buffer.from(fc.sample(fc.uint8Array({ minLength: 1500, maxLength: 1500 }), { seed: 1, numRuns: 1 })[0]!);
const from = (first: number) =>
  Array.from(bytes.subarray(0, 600), (byte) => String.fromCodePoint(first + byte)).join('');

export const SAMPLES: Record<string, string> = {
  ...Object.fromEntries(LOCALES.map((locale) => [locale, inLanguage(locale)])),
  emoji: from(0x1f400),
  'joined emoji': '👩🏽‍🚀🏳️‍🌈'.repeat(100),
  'rare Han': from(0x20000),
  cuneiform: from(0x12000),
  base64: bytes.toString('base64'),
  hex: bytes.toString('hex'),
  numbers: bytes.join(', '),
  code: inLanguage.toString().repeat(8),
  'one long word': 'a'.repeat(20_000),
  'special tokens': '<|endoftext|> '.repeat(100),
};

/** The size of text as the agent gets it. */
export function realTokens(text: string): number {
  return countTokens(
    replaceMarks(text, () => 'e12345'),
    { disallowedSpecial: new Set() },
  );
}

const name = fc.array(fc.constantFrom('Save', ' ', '\\]', '\\\\', '[', '保存', '🦊'), { maxLength: 12 });
const control = fc
  .tuple(fc.nat(99_999), name)
  .map(([id, parts]) => `[${mark(`1234567:0:k3j9x2a:${id}`)} ${parts.join('')}]`);

/** Lines of prose in any script, with controls among them. */
export const notation = fc
  .array(
    fc.oneof(
      control,
      fc.constantFrom(' ', '\n', '\n', '\n\n', '\\[e1 ', 'plain words here ', '[', ']'),
      fc.string({ unit: 'binary', maxLength: 30 }).map((text) => text.replace(/[\p{Cc}…\\]/gu, '')),
      fc
        .constantFrom(...Object.values(SAMPLES))
        .map((text) => Array.from(text).slice(0, 120).join('').replaceAll('\\', '')),
    ),
    { maxLength: 60, size: 'max' },
  )
  .map((parts) => parts.join(''));
