// Tells a page that reformats a value from one that loses part of it.
import { foldText } from '../text/fold';
import { parseBoolean } from './booleans';
import { parseIsoDate, showsDate } from './dates';
import { westernDigits } from './digits';
import { timeIn, withoutTime } from './times';
import { hasDialCode } from './phones';

export type Likeness = 'same' | 'reformatted' | 'lost';

const PLAIN_NUMBER = /^-?(0|[1-9]\d*)([.,]\d+)?$/;
/** One number with signs, a currency or a unit around it, as in `-$1,234.50` and `12 kg`. */
const AMOUNT = /^(\D*?)((?:\d{1,3}(?:[,.' ]\d\d)*(?:[,.' ]\d{3})+|\d+)(?:[.,]\d*)?)\D*$/;
/** What only lays a value out. Beside a digit that is more than between letters: `a.b@c` is not `ab@c`. */
const LAYOUT = /[\s_()-]|(?<=\d)[./,:]|[./,:+](?=[\s(]*[\d_])/g;
const SHORTEST_PHONE = 7;

export function compareText(wanted: string, shown: string): Likeness {
  if (wanted.replace(/\r\n?/g, '\n') === shown) return 'same';
  return isReformatted(westernDigits(foldText(wanted)), westernDigits(foldText(shown))) ? 'reformatted' : 'lost';
}

function isReformatted(wanted: string, shown: string): boolean {
  if (wanted === shown) return true;
  // An emptied mask still shows its fixed characters, as in `+1 (___) ___-____`.
  if (!wanted) return !/[\p{L}\p{N}]/u.test(shown.replace(/^\+\d{1,3}(?!\d)/, ''));

  const date = parseIsoDate(wanted.toUpperCase());
  if (date) return showsDate(shown, date);
  const [time, shownTime] = [timeIn(wanted), timeIn(shown)];
  if (time && shownTime && !withoutTime(wanted).trim())
    return time.hour === shownTime.hour && time.minute === shownTime.minute;

  // A plus before the same digits makes a country's code of the first of them.
  const digits = wanted.replace(/\D/g, '');
  const hasGainedPlus = /^\+[\d\s().-]+$/.test(shown) && !wanted.startsWith('+') && shown.replace(/\D/g, '') === digits;
  if (hasGainedPlus && digits.length >= SHORTEST_PHONE) return hasDialCode(digits);
  if (isSamePhone(wanted, shown)) return true;
  const asked = PLAIN_NUMBER.test(wanted) || /^[$€£¥]/.test(wanted) ? amountsIn(wanted) : [];
  const amounts = amountsIn(shown);
  if (asked.length > 0 && amounts.length > 0) return amounts.some((amount) => asked.includes(amount));
  if (/^-?\d+\.\d+$/.test(wanted)) return false;

  // The groups of a code or a number may be run together, but words may not.
  const coreOf = (text: string) =>
    text
      .replace(LAYOUT, ' ')
      .replace(/ +/g, /\d/.test(wanted) ? '' : ' ')
      .trim();
  const [core, shownCore] = [coreOf(wanted), coreOf(shown)];
  return (core !== '' && core === shownCore) || withoutUrlTrim(wanted) === withoutUrlTrim(shown);
}

/** What a formatted number could mean. `1.250` is one and a quarter, or more than a thousand. */
export function amountsIn(text: string): number[] {
  const [, before = '', digits] = AMOUNT.exec(foldText(text)) ?? [];
  if (!digits || /\p{L}{3}$/u.test(before)) return [];
  const sign = before.includes('-') ? -1 : 1;
  const [, whole = digits, point = '', fraction = ''] = /^(.*)([.,])(\d*)$/.exec(digits) ?? [];
  const number = (integer: string, decimals = '') => sign * Number(`${integer.replace(/\D/g, '')}.${decimals}`);
  if (!point || whole.includes(point)) return [number(digits)];
  const mayBeThousands = fraction.length === 3 && /^[1-9]\d{0,2}$/.test(whole);
  return [number(whole, fraction), ...(mayBeThousands ? [number(digits)] : [])];
}

/** The same number, of which one side gives the country code and the other does not. */
function isSamePhone(one: string, other: string): boolean {
  const [full, local] = one.startsWith('+') ? [one, other] : [other, one];
  if (!full.startsWith('+') || /[^\d\s().-]/.test(full.slice(1) + local)) return false;
  const national = local.replace(/\D/g, '').replace(/^0/, '');
  return national.length >= SHORTEST_PHONE && new RegExp(`^\\d{0,3}${national}$`).test(full.replace(/\D/g, ''));
}

function withoutUrlTrim(text: string): string {
  return text.replace(/^https?:\/\/|\/$/g, '');
}

/** Other ways to type `wanted` into a mask that showed `shown` for it: bare, and without what the mask supplies. */
export function spellingsFor(wanted: string, shown: string): string[] {
  const spellings = [wanted];
  if (/\d/.test(wanted) && !PLAIN_NUMBER.test(wanted)) spellings.push(wanted.replace(LAYOUT, ''));
  const code = /^\+\d{1,3}(?=\D)/.exec(shown)?.[0] ?? /^\+\d{1,3}(?=\D)|^\+1/.exec(wanted)?.[0];
  if (code && wanted.startsWith(code)) spellings.push(wanted.slice(code.length).replace(/\D/g, ''));
  if (PLAIN_NUMBER.test(wanted) && shown) {
    // A money field may want a decimal comma, or fill from the right, cents first.
    spellings.push(wanted.replace('.', ','));
    if (/[.,]\d\d\D*$/.test(shown)) spellings.push(Number(wanted.replace(',', '.')).toFixed(2));
  }
  return [...new Set(spellings)];
}

/** Rich text has many ways to break a line, and turns Markdown marks into formatting. */
export function compareProse(wanted: string, shown: string): Likeness {
  const lines = (text: string) =>
    text
      .split(/[\r\n]+/)
      .map((line) =>
        line
          .replace(/[\u200b\ufeff]/g, '')
          .replace(/\s+/g, ' ')
          .trim(),
      )
      .filter(Boolean);
  if (lines(wanted).join('\n') === lines(shown).join('\n')) return 'same';
  const words = (text: string) =>
    lines(text)
      .map((line) => foldText(line.replace(/^\d+\. /, '')).replace(/[\s*_~`#>•-]/g, ''))
      .filter(Boolean)
      .join('\n');
  return words(wanted) === words(shown) ? 'reformatted' : 'lost';
}

/** A cell shows a formula's result, a word for a tick, and a number rounded. `before` is what it showed at first. */
export function compareCell(wanted: string, shown: string, before?: string): Likeness {
  if (wanted.replace(/\s+/g, ' ').trim() === shown) return 'same';
  if (wanted.startsWith('=')) return shown.startsWith('#') ? 'lost' : 'reformatted';
  const answer = /^(true|false)$/i.test(wanted) ? parseBoolean(wanted) : undefined;
  if (answer !== undefined && answer === (parseBoolean(shown) ?? /[✓✔☑]/.test(shown))) return 'reformatted';
  // Text that is still as it was has not been reformatted, unless it is the same number or day.
  if (shown === before && !/\d/.test(wanted)) return 'lost';
  const decimals = /[.,](\d+)\D*$/.exec(shown)?.[1]?.length ?? 0;
  const rounded = PLAIN_NUMBER.test(wanted) && shown !== before && decimals > 0 && Number(wanted).toFixed(decimals);
  const isAlike = [wanted, ...(rounded ? [rounded] : [])].some((each) => compareText(each, shown) !== 'lost');
  return isAlike ? 'reformatted' : 'lost';
}
