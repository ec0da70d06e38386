// A workbook holds the postcode 01234 as 1234 with the format 00000, and 15% as 0.15. read-excel-file drops formats,
// so before it reads a workbook, each such number is rewritten as the text that the person sees.
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';

const BUILT_IN: Record<string, string> = { 2: '0.00', 4: '0.00', 9: '0%', 10: '0.00%' };
/** All that a spreadsheet keeps. Further digits are the noise of binary fractions. */
const DIGITS = 15;

export function plainNumber(value: number): string {
  return value.toLocaleString('en-US', { useGrouping: false, maximumSignificantDigits: DIGITS });
}

/** Zeros are added, but no digit is rounded away. */
function withDecimals(value: number, decimals: number): string {
  const [whole, fraction = ''] = plainNumber(value).split('.');
  return fraction || decimals ? `${whole}.${fraction.padEnd(decimals, '0')}` : `${whole}`;
}

function formatterFor(code: string): ((value: number) => string) | undefined {
  const format = code.replace(/\\|&quot;/g, '');
  const [, decimals = '', percent] = /^(?:#,##)?0(?:\.(0+))? ?(%)?$/.exec(format) ?? [];
  if (percent) return (value) => `${withDecimals(value * 100, decimals.length)}%`;
  if (decimals) return (value) => withDecimals(value, decimals.length);
  if (!/^\(?0[0 ()/-]*0$/.test(format)) return undefined;
  const places = format.replace(/[^0]/g, '').length;
  return (value) => {
    if (!Number.isInteger(value) || value < 0) return plainNumber(value);
    const digits = plainNumber(value).padStart(places, '0');
    let next = digits.length - places;
    return digits.slice(0, next) + format.replace(/0/g, () => digits.charAt(next++));
  };
}

const attribute = (tag: string, name: string) => new RegExp(`\\s${name}="([^"]*)"`).exec(tag)?.[1] ?? '';

function formattersByStyle(styles: string) {
  const custom = (styles.match(/<numFmt\s[^>]*>/g) ?? []).map((tag): [string, string] => [
    attribute(tag, 'numFmtId'),
    attribute(tag, 'formatCode'),
  ]);
  const codes = new Map([...Object.entries(BUILT_IN), ...custom]);
  const cellStyles = styles.slice(styles.indexOf('<cellXfs'), styles.indexOf('</cellXfs>')).match(/<xf\b[^>]*>/g) ?? [];
  return cellStyles.map((tag) => formatterFor(codes.get(attribute(tag, 'numFmtId')) ?? ''));
}

export function applyNumberFormats(workbook: Uint8Array): Uint8Array {
  const [styles] = Object.values(unzipSync(workbook, { filter: ({ name }) => name === 'xl/styles.xml' }));
  const formatters = styles ? formattersByStyle(strFromU8(styles)) : [];
  if (!formatters.some(Boolean)) return workbook;
  const parts = unzipSync(workbook, { filter: ({ name }) => /\.(xml|rels)$/.test(name) });
  for (const [name, part] of Object.entries(parts)) {
    if (!name.startsWith('xl/worksheets/')) continue;
    const numberCell = /(<c\s[^>]*[^/])>(?:<f\b[^>]*>(?:[^<]*<\/f>)?)?<v>([-+.\dEe]+)<\/v>/g;
    const sheet = strFromU8(part).replace(numberCell, (cell, tag: string, value: string) => {
      const format = /\st="(?!n")/.test(tag) ? undefined : formatters[Number(attribute(tag, 's'))];
      return format ? `${tag.replace(' t="n"', '')} t="str"><v>${format(Number(value))}</v>` : cell;
    });
    parts[name] = strToU8(sheet);
  }
  return zipSync(parts, { level: 0 });
}
