// A countdown changes a page's words while the person decides, without changing what they decide on.

const UNIT = 's|secs?|seconds?|m|mins?|minutes?|sek(?:unden?)?|minut\\p{L}*|se[cg]\\p{L}*|сек\\p{L}*|мин\\p{L}*';
const DURATION = new RegExp(`(?:(?:\\d+(?::\\d\\d)+|\\d+ ?(?:(?:${UNIT})(?!\\p{L})|[秒分초분]))\\s*)+`, 'giu');
const NUMBER = /\d+(?:[.,]\d+)*/g;

/** Whether `now` is `before` but for durations, and for whole numbers that have counted down. */
export function onlyClocksMoved(before: string, now: string): boolean {
  const [earlier = '', later = ''] = [before, now].map((text) => text.replace(DURATION, '⏱'));
  if (earlier.replace(NUMBER, '0') !== later.replace(NUMBER, '0')) return false;
  const numbers = earlier.match(NUMBER) ?? [];
  return [...later.matchAll(NUMBER)].every(({ 0: number, index }, place) => {
    const was = numbers[place] ?? '';
    const isMoney = /\p{Sc} ?\d|\d ?\p{Sc}/u.test(later.slice(Math.max(0, index - 2), index + number.length + 2));
    return number === was || (!isMoney && /^\d+$/.test(was + number) && Number(number) < Number(was));
  });
}
