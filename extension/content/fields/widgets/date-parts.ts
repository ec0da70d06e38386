// A date or a time in parts: spin buttons, short boxes or selects for day, month, year, hour and minute.
import { PillionError } from '#shared/protocol/errors';
import { foldText } from '#shared/text/fold';
import { daysMeant, parseDate } from '#shared/values/dates';
import { twoDigits, westernDigits } from '#shared/values/digits';
import { monthIn } from '#shared/values/months';
import { onTwelveHourClock, timeIn } from '#shared/values/times';
import { nameOf } from '../../dom/names';
import { deepActiveElement, matchesCss } from '../../dom/tree';
import { isTextBox } from '../../dom/field-kinds';
import { BUTTON, fieldsIn, isSettable, lineage } from '../elements';
import { clickForReal, commit, enter, leave, nextTask, putText, soon } from '../events';
import { heldIf, type Job, oneValue, type Widget } from '../widget';
import { selectOptions } from './select';

const NAMES = {
  period: /dayperiod|meridiem|am ?\/? ?pm/,
  day: /(?<![a-z])(day|dd|tag|tt|jour|jj|dia|giorno|gg|dag|dzien|gun|hari|ngay)(?![a-z])|день|日|일|يوم/,
  year: /year|(?<![a-z])(yy|yyyy|jahr|jjjj|annee|aaaa|ano|anno|jaar|rok|yil|tahun|nam)(?![a-z])|год|рік|年|년|سنة/,
  hour: /hour|(?<![a-z])(hh|stunde|heures?|hora|ora|uur)(?![a-z])|час|時/,
  minute: /minut|минут|分/,
  second: /second|sekunde|segundo/,
  month: /month|(?<![a-z])(mm|monat|mois|mes|mese|maand|miesiac|ay|bulan|thang)(?![a-z])|месяц|місяць|月|월|شهر/,
};
type Kind = keyof typeof NAMES;
const KINDS = Object.keys(NAMES) as Kind[];
const KIND_BY_MAXIMUM: Record<string, Kind> = {
  28: 'day',
  29: 'day',
  30: 'day',
  31: 'day',
  12: 'month',
  9999: 'year',
  23: 'hour',
  59: 'minute',
};

export const dateParts: Widget = {
  matches(field, { value = '' }) {
    if (partsOf(field).size < 2) return false;
    return daysMeant(value).length > 0 || timeIn(value) !== undefined || /^\d{4}-\d\d$/.test(value);
  },
  read: (field) => [...partsOf(field).values()].map(shownIn).join(' '),
  async write(job) {
    const numbers = numbersFor(oneValue(job.wanted), [...partsOf(job.field).keys()]);
    const isRight = (kind: Kind) => {
      const part = partsOf(job.field).get(kind);
      const number = part && numberIn(part, kind);
      const wanted = numbers.get(kind) ?? 0;
      return number === wanted || (kind === 'year' && number === wanted % 100);
    };
    // The year and month decide which days there are, so a day may need a second go.
    for (const [kind, number] of [...numbers, ...numbers]) {
      const part = partsOf(job.field).get(kind);
      if (!part || isRight(kind)) continue;
      await writePart(job, part, kind, number);
      await soon(job.driver, () => isRight(kind));
    }
    leave();
    return { judge: () => heldIf([...numbers.keys()].every(isRight)) };
  },
};

export function hasDateParts(group: Element): boolean {
  return partsOf(group).size > 1;
}

function kindOf(part: Element): Kind | undefined {
  const attributes = ['data-type', 'autocomplete', 'aria-label', 'placeholder', 'name', 'id'];
  for (const hint of [...attributes.map((name) => part.getAttribute(name) ?? ''), nameOf(part)]) {
    // A part's name may go on with that of the whole field, as in "month, Birth day".
    const words = foldText(hint.split(',')[0]?.replace(/(?<=[a-z])(?=[A-Z])(?!Period)/g, ' ') ?? '');
    const [kind, other] = KINDS.filter((candidate) => NAMES[candidate].test(words));
    if (kind && !other) return kind;
  }
  if (!(part instanceof HTMLSelectElement))
    return KIND_BY_MAXIMUM[part.getAttribute('aria-valuemax') ?? part.getAttribute('max') ?? ''];
  const last = part.options[part.length - 1]?.label ?? '';
  if (/^\d{4}$/.test(last)) return 'year';
  return monthIn(last) === 12 ? 'month' : KIND_BY_MAXIMUM[last];
}

function partsOf(field: Element): Map<Kind, Element> {
  // The label of the whole may belong to the first part.
  const isPart =
    matchesCss(field, '[role=spinbutton], select') || (isTextBox(field) && field.maxLength > 0 && field.maxLength <= 4);
  if (isSettable(field) && !isPart) return new Map();
  for (const group of isPart ? lineage(field, 4).slice(1) : [field]) {
    const fields = fieldsIn(group).filter((part) => !matchesCss(part, BUTTON));
    if (fields.length < 2) continue;
    const parts = new Map<Kind, Element>();
    for (const part of fields) {
      const found = kindOf(part);
      // `mm` after an hour is minutes.
      const kind = found === 'month' && parts.has('hour') ? 'minute' : found;
      if (!kind || parts.has(kind)) return new Map();
      parts.set(kind, part);
    }
    return parts;
  }
  return new Map();
}

function numbersFor(value: string, kinds: Kind[]): Map<Kind, number> {
  const date = kinds.includes('month')
    ? parseDate(!kinds.includes('day') && /^\d{4}-\d\d$/.test(value) ? `${value}-01` : value)
    : undefined;
  const time = timeIn(value);
  if (!date && !time) throw new PillionError('bad_args', 'This field takes a time, as HH:MM. Nothing was changed.');
  const clock = time && {
    hour: kinds.includes('period') ? onTwelveHourClock(time).hour : time.hour,
    minute: time.minute,
    second: time.second ?? 0,
    period: time.hour < 12 ? 0 : 1,
  };
  const all: Partial<Record<Kind, number>> = { year: date?.year, month: date?.month, day: date?.day, ...clock };
  return new Map(kinds.flatMap((kind) => (all[kind] === undefined ? [] : [[kind, all[kind]] as const])));
}

function shownIn(part: Element): string {
  if (part instanceof HTMLSelectElement) return part.selectedOptions[0]?.label ?? '';
  return isTextBox(part) ? part.value : part.textContent;
}

function numberIn(part: Element, kind: Kind, text = shownIn(part)): number | undefined {
  if (kind === 'period') return /p|午後|下午|오후/i.test(text) ? 1 : 0;
  const [digits] = /\d+/.exec(westernDigits(text)) ?? [];
  if (digits) return Number(digits);
  return kind === 'month' ? monthIn(text) : undefined;
}

async function writePart(job: Job, part: Element, kind: Kind, number: number): Promise<void> {
  if (part instanceof HTMLSelectElement) {
    const meant = [number, ...(kind === 'year' ? [number % 100] : [])];
    const option = [...part.options].find(
      ({ label, value }) => value && meant.includes(numberIn(part, kind, label) ?? -1),
    );
    await selectOptions({ ...job, field: part }, [option?.label ?? String(number)]);
    return;
  }
  const isShortYear = kind === 'year' && isTextBox(part) && part.maxLength === 2;
  const text = kind === 'period' ? (number ? 'PM' : 'AM') : twoDigits(isShortYear ? number % 100 : number);
  if (isTextBox(part) && !matchesCss(part, '[role=spinbutton]')) {
    putText(part, text);
    commit(part);
    return;
  }
  enter(part);
  await nextTask();
  if (deepActiveElement() !== part) await clickForReal(job.driver, part);
  await job.driver.keysTo(part).typeText(kind === 'period' ? text.charAt(0) : text);
}
