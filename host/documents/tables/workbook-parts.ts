// What read-excel-file leaves out of a workbook. The postcode 01234 is held as 1234 with the format 00000, 15% as 0.15,
// and a formula that failed reads as empty. So each such cell is first rewritten as the text that the person sees.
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

const NUMBER_CELL = /(<c\s[^>]*[^/])>(?:<f\b[^>]*>(?:[^<]*<\/f>)?)?<v>([-+.\dEe]+)<\/v>/g;
const ERROR_CELL = /(<c\s[^>]*)t="e"/g;
/** Programs write formulas without their results, which a spreadsheet works out on opening. */
const UNCALCULATED_CELL = /(<c\s[^>]*[^/])><f\b[^>]*>(?:[^<]*<\/f>)?(?:<v ?\/>|<v><\/v>)?(?=<\/c>)/g;

function asShown(sheet: string, formatters: ReturnType<typeof formattersByStyle>): string {
  const isNumber = (tag: string) => !/\st="(?!n")/.test(tag);
  const textCell = (tag: string, text: string) => `${tag.replace(' t="n"', '')} t="str"><v>${text}</v>`;
  return sheet
    .replace(ERROR_CELL, '$1t="str"')
    .replace(UNCALCULATED_CELL, (cell, tag: string) => (isNumber(tag) ? textCell(tag, '#UNCALCULATED!') : cell))
    .replace(NUMBER_CELL, (cell, tag: string, value: string) => {
      const format = isNumber(tag) && formatters[Number(attribute(tag, 's'))];
      return format ? textCell(tag, format(Number(value))) : cell;
    });
}

/** `hidden` says of each sheet, in order, whether it is kept from the person's view. */
export function prepareWorkbook(workbook: Uint8Array): { bytes: Uint8Array; hidden: boolean[] } {
  const parts = unzipSync(workbook, { filter: ({ name }) => /\.(xml|rels)$/.test(name) });
  const textOf = (name: string) => strFromU8(parts[name] ?? new Uint8Array());
  const formatters = formattersByStyle(textOf('xl/styles.xml'));
  for (const name of Object.keys(parts)) {
    if (name.startsWith('xl/worksheets/')) parts[name] = strToU8(asShown(textOf(name), formatters));
  }
  const sheets = textOf('xl/workbook.xml').match(/<(\w+:)?sheet\s[^>]*>/g) ?? [];
  return { bytes: zipSync(parts, { level: 0 }), hidden: sheets.map((tag) => /hidden/i.test(attribute(tag, 'state'))) };
}
