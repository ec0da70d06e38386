// A phone field that shows a country's code reads the first digits of whatever replaces it as another code.

/** No national number is this long and also starts with its own country's code, but for a few in Brazil. */
const WITH_CODE = 11;
/** With its code, a number in these countries has ten digits. */
const SHORT_NUMBERS = /^(45|47|65|354)/;
const CODE = /^\+\s?(1|7|2[07]|3[0-469]|4[013-9]|5[1-8]|6[0-6]|8[1246]|9[0-58]|\d{3})/;

/** The code that `shown` starts with, such as `45`. */
export function dialCodeIn(shown: string): string | undefined {
  return /^[+\d\s()._-]+$/.test(shown) ? CODE.exec(shown.trim())?.[1] : undefined;
}

/** Whether digits with no plus before them are a whole international number. */
export function hasDialCode(digits: string): boolean {
  return digits.length >= WITH_CODE - Number(SHORT_NUMBERS.test(digits)) && !digits.startsWith('0');
}

/** `wanted` as a number of the country whose code the field shows, unless it names a country itself. */
export function withDialCode(wanted: string, code: string): string {
  if (!/^[\d\s().-]+$/.test(wanted)) return wanted;
  const digits = wanted.replace(/\D/g, '');
  if (digits.startsWith('00')) return `+${digits.slice(2)}`;
  if (digits.startsWith(code) && hasDialCode(digits)) return `+${digits}`;
  // The leading zero of a national number is left out after a code, except in Italy.
  return `+${code}${code === '39' ? digits : digits.replace(/^0/, '')}`;
}
