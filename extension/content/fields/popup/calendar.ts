// Picks a day in a calendar by what every calendar has: the numbers of a month in a run, a heading, and buttons to turn it.
import { PillionError } from '#shared/protocol/errors';
import { type Day, daysMeant, yearIn } from '#shared/values/dates';
import { westernDigits } from '#shared/values/digits';
import { monthIn } from '#shared/values/months';
import { flatContains, matchesCss } from '../../dom/tree';
import { BUTTON, descendants, hintsOf, isRendered, lineage } from '../elements';
import { assign, commit, flushMicrotasks, putText, soon } from '../events';
import type { Popup } from './popup';
import type { FieldDriver } from '../field-driver';

type Calendar = Pick<Popup, 'look' | 'parts'>;

/** One month on show. `month` counts from January of year 0. */
interface Sheet {
  month: number;
  cells: Element[];
}

/** A button that may turn the pages. `key` outlives a redraw; `sign` is the way that its markup suggests. */
interface Pager {
  element: Element;
  key: string;
  sign: number;
}

const BACK = /prev|back(?!g|d)|left|zurück|vorher|précédent|anterior|^[‹«<←◀❮]+$/i;
const FORWARD = /next|forward|right|weiter|nächst|suivant|siguiente|^[›»>→▶❯]+$/i;
const DATE_ATTRIBUTES = ['aria-label', 'title', 'data-date', 'data-day', 'data-value'];
const LONGEST_TURNING_MS = 15_000;
const CLICKS_PER_LOOK = 24;

const monthOf = ({ year, month }: Pick<Day, 'year' | 'month'>) => year * 12 + month - 1;

export function dayOf({ month }: Sheet, cellIndex: number): Day {
  return { year: Math.floor(month / 12), month: (month % 12) + 1, day: cellIndex + 1 };
}

export function sheetsIn(root: Element): Sheet[] {
  const sheets: Sheet[] = [];
  let heading = '';
  let cells: Element[] = [];
  const finish = () => {
    if (cells.length >= 28 && cells.length <= 31) {
      const last = sheets.at(-1);
      const month = monthOfCell(cells[19]) ?? monthOfHeading(heading) ?? (last && last.month + 1);
      if (month !== undefined) sheets.push({ month, cells });
      heading = '';
    }
    cells = [];
  };
  for (const element of [root, ...descendants(root, (outer) => matchesCss(outer, 'select'))]) {
    const text = ownText(element);
    if (!text || !isRendered(element)) continue;
    const number = /^\d\d?$/.test(text) && !isWeekNumber(element) ? Number(text) : undefined;
    if (number === 1 || (number === undefined && cells.length >= 28 && monthOfHeading(text))) finish();
    if (number === cells.length + 1) cells.push(element);
    else if (number === undefined) heading += ` ${text}`;
  }
  finish();
  return sheets;
}

function ownText(element: Element): string {
  if (element instanceof HTMLSelectElement) return element.selectedOptions[0]?.label ?? '';
  if (element instanceof HTMLInputElement) return element.value.length === 4 ? element.value : '';
  const text = [...element.childNodes].map((node) => (node instanceof Text ? node.data : '')).join('');
  return westernDigits(text).trim();
}

function isWeekNumber(element: Element): boolean {
  return element.closest('th, [role=rowheader]') !== null || /week-?(n|col)/i.test(hintsOf(element));
}

/** The 20th cannot be mistaken for a month. */
function monthOfCell(twentieth: Element | undefined): number | undefined {
  const labels = (twentieth ? lineage(twentieth, 2) : []).flatMap((outer) =>
    DATE_ATTRIBUTES.map((name) => outer.getAttribute(name) ?? ''),
  );
  const date = labels.flatMap(daysMeant).find(({ day }) => day === 20);
  return date && monthOf(date);
}

function monthOfHeading(heading: string): number | undefined {
  const [year, month] = [yearIn(heading), monthIn(heading)];
  return year && month ? monthOf({ year, month }) : undefined;
}

/** Turns the calendar to the day's month, and gives its cell. */
export async function cellFor(day: Day, calendar: Calendar, driver: FieldDriver): Promise<Element | undefined> {
  const goal = monthOf(day);
  const sheets = () => calendar.look(sheetsIn);
  if (sheets().every(({ month }) => Math.abs(month - goal) > 1)) await jumpTo(day, calendar, driver);
  await turnTo(goal, calendar, driver);

  const cell = sheets().findLast(({ month }) => month === goal)?.cells[day.day - 1];
  const isOff = (outer: Element) =>
    matchesCss(outer, '[aria-disabled=true], :disabled') ||
    /(?<![:\w])disabled(?!:)|unselectable/.test(outer.getAttribute('class') ?? '');
  if (cell && lineage(cell, 1).some(isOff)) {
    throw new PillionError(
      'rejected',
      'The calendar does not offer that day, and the field keeps its value. Choose another.',
    );
  }
  return cell;
}

/** Uses the heading's own year and month fields, where it has them. */
async function jumpTo({ year, month }: Day, calendar: Calendar, driver: FieldDriver): Promise<void> {
  for (const isWanted of [(text: string) => yearIn(text) === year, (text: string) => monthIn(text) === month]) {
    for (const part of calendar.parts()) {
      if (part instanceof HTMLSelectElement) {
        const option = [...part.options].find(({ label }) => isWanted(label));
        if (option && !option.selected) assign(part, () => Object.assign(option, { selected: true }));
      } else if (part instanceof HTMLInputElement && /^\d{4}$/.test(part.value) && isWanted(String(year))) {
        putText(part, String(year));
        commit(part);
      }
    }
    await soon(driver, () => calendar.look(sheetsIn).length > 0);
  }
}

function pagersOf(calendar: Calendar): Pager[] {
  const signOf = (element: Element) => {
    const hints = [hintsOf(element), element.textContent.trim()];
    return Number(hints.some((hint) => FORWARD.test(hint))) - Number(hints.some((hint) => BACK.test(hint)));
  };
  const parts = calendar.parts().filter((part) => !/\d/.test(part.textContent));
  const hinted = parts.filter((part) => signOf(part) !== 0);
  const innermost = hinted.filter((part) => !hinted.some((other) => other !== part && flatContains(part, other)));
  const pagers =
    innermost.length > 0
      ? innermost
      : parts.filter((part) => matchesCss(part, BUTTON) && !/\p{L}/u.test(part.textContent));
  return pagers.map((element, index) => {
    const sign = signOf(element);
    return { element, sign, key: `${sign} ${pagers.slice(0, index).filter((other) => signOf(other) === sign).length}` };
  });
}

/** Learns what each button does, a month or a year, by trying it. */
async function turnTo(goal: number, calendar: Calendar, driver: FieldDriver): Promise<void> {
  const strides = new Map<string, number>();
  const deadline = Date.now() + LONGEST_TURNING_MS;
  let sheets = calendar.look(sheetsIn);
  while (sheets[0] && !sheets.some(({ month }) => month === goal) && Date.now() < deadline) {
    const from = sheets[0].month;
    const pager = nextPager(pagersOf(calendar), goal - from, strides);
    if (!pager) return;

    // Once its stride is known, a button is clicked many times between looks, with no frame drawn in between.
    const stride = strides.get(pager.key);
    const clicks = stride ? Math.min(Math.max(Math.trunc((goal - from) / stride), 1), CLICKS_PER_LOOK) : 1;
    let button: Element | undefined = pager.element;
    for (let click = 0; click < clicks && button; click++) {
      driver.clickInPage(button);
      await flushMicrotasks();
      if (!button.isConnected) button = pagersOf(calendar).find(({ key }) => key === pager.key)?.element;
    }
    const hasTurned = await soon(driver, () => {
      sheets = calendar.look(sheetsIn);
      return (sheets[0]?.month ?? from) !== from;
    });
    if (!stride || !hasTurned) strides.set(pager.key, (sheets[0]?.month ?? from) - from);
  }
}

function nextPager(pagers: Pager[], months: number, strides: Map<string, number>): Pager | undefined {
  const leftAfter = ({ key }: Pager) => Math.abs(months - (strides.get(key) ?? 0));
  const [best] = pagers
    .filter((pager) => leftAfter(pager) < Math.abs(months))
    .sort((a, b) => leftAfter(a) - leftAfter(b));
  const untried = pagers.filter(({ key }) => !strides.has(key));
  const promising = untried.find(({ sign }) => sign * months >= 0);
  return (Math.abs(months) > 12 ? promising : undefined) ?? best ?? promising ?? untried[0];
}
