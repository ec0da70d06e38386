// A date given to a text box or a button: picked in its calendar if it has one, else typed as the field writes dates.
import { PillionError } from '#shared/protocol/errors';
import type { Likeness } from '#shared/values/compare';
import { type DateLayout, formatDate, layoutFromExample, layoutFromHint } from '#shared/values/date-layouts';
import { daysMeant, isoDay, type Moment, parseDate, parseIsoDate, showsDate } from '#shared/values/dates';
import { formatTime, onTwelveHourClock, type Time, timeIn } from '#shared/values/times';
import { nameOf } from '../../dom/names';
import { matchesCss } from '../../dom/tree';
import { isEditingHost, isTextBox, type TextBox } from '../../dom/field-kinds';
import { isSettable, leavesOnClick, lineage, takesTyping } from '../elements';
import { clickUntil, commit, confirmByEnter, enter, putText, soon } from '../events';
import { cellFor, sheetsIn } from '../popup/calendar';
import { boxOf, shownValue } from '../popup/display';
import { opensList } from '../popup/opens-list';
import { Popup } from '../popup/popup';
import { rowsIn } from '../popup/rows';
import { allValues, type Job, type Widget, type Written } from '../widget';
import { combobox } from './combobox';
import { multiSelect } from './multi-select';
import { strictInput, writeText } from './text';
import { confirmChoice } from '../popup/confirm';

const RANGE_DASH = /\s(?:to|bis|au|[-–—~→])\s|[–—~→]/;

export const dateField: Widget = {
  matches(field, wanted) {
    const values = allValues(wanted);
    const canHoldDate = isTextBox(field)
      ? matchesCss(field, 'input')
      : !isEditingHost(field) && (isSettable(field) || !leavesOnClick(field));
    // Where one can type, anything but ISO is taken to be written as the field wants it.
    const isDate = (value: string) => parseIsoDate(value) || (!takesTyping(field) && daysMeant(value).length === 1);
    return canHoldDate && values.length > 0 && values.length <= 2 && values.every(isDate);
  },
  read: (field) => shownValue(field).replaceAll('\n', ' '),
  async write(job) {
    const [asGiven = '', end] = allValues(job.wanted);
    const date = parseDate(asGiven);
    const dates = end ? [date, parseDate(end)] : [date];
    const judge = () => likenessOf(shownValue(job.field), dates, asGiven);
    const holds = () => judge() !== 'lost';

    const popup = new Popup(job);
    const opened = await open(job, popup);
    if (opened === 'native') return strictInput.write(job as Job<HTMLInputElement>);
    if (opened === 'list' || (!opened && !isTypable(job))) {
      await popup.close();
      return end ? multiSelect.write(job) : combobox.write(job);
    }
    try {
      const isPicked = opened === 'calendar' && (await pickDates(job, popup, dates, holds));
      if (isPicked && holds()) return { judge };
      if (!end && isTypable(job))
        return await typeDate(job, date, asGiven, { isPicked, hasCalendar: opened === 'calendar' });
      if (isPicked) return { judge };
      throw new PillionError(
        'rejected',
        'The calendar could not be turned to that day. Click the field to see what it offers.',
      );
    } finally {
      await popup.close();
    }
  },
};

function likenessOf(shown: string, dates: Moment[], asGiven: string): Likeness {
  const parts = dates.length > 1 ? shown.split(RANGE_DASH) : [shown];
  if (!dates.every((date, index) => showsDate(parts[index] ?? '', date))) return 'lost';
  return shown === asGiven ? 'same' : 'reformatted';
}

/** A text box may turn into a native date input when it gets the focus, and a select may list dates. */
async function open(job: Job, popup: Popup): Promise<'calendar' | 'list' | 'native' | undefined> {
  const kind = () => {
    if (strictInput.matches(job.field, job.wanted)) return 'native';
    if (popup.look(sheetsIn).length > 0) return 'calendar';
    return opensList(job.field) && popup.look(rowsIn).some(({ label }) => daysMeant(label).length > 0)
      ? 'list'
      : undefined;
  };
  const isReady = () => kind() !== undefined;
  return (await popup.open(isReady)) || (await popup.openByButton(isReady)) ? kind() : undefined;
}

function isTypable(job: Job): job is Job<TextBox> {
  return isTextBox(job.field) && takesTyping(job.field);
}

export async function pickDates(job: Job, popup: Popup, dates: Moment[], holds: () => boolean): Promise<boolean> {
  const { driver } = job;
  for (const date of dates) {
    const cell = await cellFor(date, popup, driver);
    if (!cell) return false;
    const state = () =>
      `${popup.isOpen()} ${shownValue(job.field)} ${cell.isConnected} ${lineage(cell, 2).at(-1)?.outerHTML}`;
    const before = state();
    const wasShown = holds();
    await clickUntil(driver, cell, () => state() !== before);
    // In some calendars a click on the chosen day takes it out.
    if (wasShown && dates.length === 1 && !holds() && cell.isConnected) driver.clickInPage(cell);
    if (date.time && popup.isOpen()) await pickTime(job, popup, date.time);
  }
  await confirmChoice(job, popup);
  await soon(driver, holds);
  return true;
}

/** Under a calendar the time is a list, or boxes for the hour and the minute. */
async function pickTime({ driver }: Job, popup: Popup, time: Time): Promise<void> {
  const rows = () => popup.panels.flatMap((panel) => rowsIn(panel));
  const row = rows().find(({ label }) => timeIn(label)?.hour === time.hour && timeIn(label)?.minute === time.minute);
  if (row) return driver.clickInPage(row.element);

  const period = popup.parts().find((part) => part.childElementCount === 0 && /^[AP]M$/i.test(part.textContent.trim()));
  const twelve = onTwelveHourClock(time);
  const boxes = popup.parts().filter((part) => isTextBox(part) && /^\d\d?$/.test(part.value));
  for (const [index, number] of [period ? twelve.hour : time.hour, time.minute].entries()) {
    const box = boxes[index];
    if (!box) return;
    putText(box, String(number));
    commit(box);
  }
  if (period && period.textContent.trim().toUpperCase() !== twelve.period) driver.clickInPage(period);
  await driver.settle();
}

function layoutOf(field: TextBox, picked: Moment | undefined): DateLayout | undefined {
  const hints = [
    field.placeholder,
    field.dataset.dateFormat,
    field.dataset.format,
    field.title,
    field.value,
    nameOf(field),
    boxOf(field).textContent,
  ];
  return (
    hints.map((hint) => layoutFromHint(hint ?? '')).find(Boolean) ??
    layoutFromExample(field.value, picked) ??
    layoutFromExample(field.placeholder)
  );
}

async function typeDate(
  job: Job<TextBox>,
  date: Moment,
  asGiven: string,
  { isPicked, hasCalendar }: { isPicked: boolean; hasCalendar: boolean },
): Promise<Written> {
  const layout = layoutOf(job.field, isPicked ? date : undefined);
  const time = date.time ? ` ${formatTime(date.time, job.field.value || job.field.placeholder)}` : '';
  const text = layout
    ? formatDate(date, layout) + time
    : isoDay(date) === asGiven || !hasCalendar
      ? asGiven
      : isoDay(date) + time;
  if (hasCalendar) {
    // A picker may forget typed text that Enter has not confirmed.
    enter(job.field);
    await job.driver.settle();
    putText(job.field, text);
    await job.driver.settle();
    confirmByEnter(job.driver, job.field);
    commit(job.field);
    await job.driver.settle();
  }
  const written = await writeText(job, text);
  return {
    judge() {
      if (job.field.value === asGiven) return 'same';
      // In numbers, only the order that the field asked for proves the day.
      const isInWords = /\p{L}{3}/u.test(job.field.value) && showsDate(job.field.value, date);
      return isInWords || written.judge() !== 'lost' ? 'reformatted' : 'lost';
    },
  };
}
