import { foldText } from '../text/fold';

const LOCALES = 'en de fr es pt it nl pl ru uk tr id sv da nb fi cs hu ro el he ar hi th'.split(' ');
const WORD = /[\p{L}\p{M}]+(?:\.[\p{L}\p{M}]+)*/gu;

let monthByName: Map<string, number> | undefined;

function monthNames(): Map<string, number> {
  const names = new Map([['sep', 9]]);
  for (const locale of LOCALES) {
    // Some languages inflect a month's name when a day goes with it.
    for (const [month, day] of [['long'], ['short'], ['long', 'numeric'], ['short', 'numeric']] as const) {
      const format = new Intl.DateTimeFormat(locale, { month, day, calendar: 'gregory', timeZone: 'UTC' });
      for (let index = 0; index < 12; index++) {
        const part = format.formatToParts(Date.UTC(2001, index, 15)).find(({ type }) => type === 'month');
        const name = foldText(part?.value ?? '').match(WORD)?.[0];
        if (name && !names.has(name)) names.set(name, index + 1);
      }
    }
  }
  return names;
}

/** The months, from 1 to 12, that `text` names in words, each with the word. */
export function monthsNamed(text: string): { word: string; month: number }[] {
  const names = (monthByName ??= monthNames());
  return (foldText(text).match(WORD) ?? []).flatMap((word) => {
    const month = names.get(word);
    return month ? [{ word, month }] : [];
  });
}

/** The first month that a calendar's heading or a list's option gives: `March`, `3月`, `tháng 3`, `2031-03`. */
export function monthIn(text: string): number | undefined {
  const numbered = /(?<!\d)(\d\d?) ?[月월]|thang (\d\d?)|\d{4} ?[-/.] ?(\d\d?)(?!\d)|(?<!\d)(\d\d?)[-/.]\d{4}/.exec(
    foldText(text),
  );
  const month = monthsNamed(text)[0]?.month ?? Number(numbered?.slice(1).find(Boolean));
  return month >= 1 && month <= 12 ? month : undefined;
}
