// A date given to a text box or a button: picked in its calendar if it has one, else typed as the field writes dates.
import { PillionError } from '#shared/protocol/errors';
import { type DateLayout, formatDate, layoutFromExample, layoutFromHint } from '#shared/values/date-layouts';
import { isoDay, type Moment, parseIsoDate, showsDate } from '#shared/values/dates';
import { formatTime, onTwelveHourClock, type Time, timeIn } from '#shared/values/times';
import { clickInPage } from '../../act/synthetic';
import { nameOf } from '../../dom/names';
import {
  BUTTON,
  descendants,
  isEditingHost,
  isField,
  isRendered,
  isTextBox,
  leavesOnClick,
  takesTyping,
  type TextBox,
} from '../elements';
import { clickUntil, commit, putText, soon, withoutSubmitting } from '../events';
import { cellFor, sheetsIn } from '../popup/calendar';
import { boxOf, shownValue } from '../popup/display';
import { Popup } from '../popup/popup';
import { rowsIn } from '../popup/rows';
import { allValues, type Job, type Widget, type Written } from '../widget';
import { combobox, opensList } from './combobox';
import { writeText } from './text';

const CONFIRMS = /^(ok|apply|done|confirm|select|set|choose|übernehmen|valider|aceptar|确定|確定)$/i;
const RANGE_DASH = /\s(?:to|bis|au|[-–—~→])\s|[–—~→]/;

export const dateField: Widget = {
  matches(field, wanted) {
    const dates = allValues(wanted);
    const canHoldDate = isTextBox(field)
      ? field.matches('input')
      : !isEditingHost(field) && (isField(field) || !leavesOnClick(field));
    return canHoldDate && dates.length > 0 && dates.length <= 2 && dates.every((date) => parseIsoDate(date));
  },
  read: (field) => shownValue(field).replaceAll('\n', ' '),
  async write(job) {
    const values = allValues(job.wanted);
    const dates = values.flatMap((value) => parseIsoDate(value) ?? []);
    const judge = () => {
      const shown = shownValue(job.field);
      const parts = dates.length > 1 ? shown.split(RANGE_DASH) : [shown];
      if (!dates.every((date, index) => showsDate(parts[index] ?? '', date))) return 'lost';
      return shown === values[0] ? 'same' : 'reformatted';
    };

    const popup = new Popup(job);
    const hasCalendar = () => popup.look(sheetsIn).length > 0;
    const isOpen = (await popup.open(hasCalendar)) || (await popup.openByButton(hasCalendar));
    const isPicked = isOpen && (await withoutSubmitting(() => pickAll(job, popup, dates, () => judge() !== 'lost')));
    if (judge() !== 'lost' && isPicked) return { judge };

    const [date, second] = dates;
    if (date && !second && isTypable(job)) {
      const written = await typeDate(job, date, values[0] ?? '', isPicked ? date : undefined);
      await popup.close();
      return written;
    }
    if (isPicked) return { judge };
    if (!isOpen && opensList(job.field)) return combobox.write(job);
    throw new PillionError(
      'rejected',
      'The calendar could not be turned to that day, and the field keeps its value. Click it to see what it offers.',
    );
  },
};

function isTypable(job: Job): job is Job<TextBox> {
  return isTextBox(job.field) && takesTyping(job.field);
}

async function pickAll(job: Job, popup: Popup, dates: Moment[], holds: () => boolean): Promise<boolean> {
  const { driver } = job;
  try {
    for (const date of dates) {
      const cell = await cellFor(date, popup, driver);
      if (!cell) return false;
      const state = () =>
        `${popup.isOpen()} ${shownValue(job.field)} ${cell.isConnected} ${cell.parentElement?.outerHTML}`;
      // A click on the chosen day would take it out again.
      if (dates.length === 1 && showsDate(shownValue(job.field), date) && date.day > 12) break;
      const before = state();
      await clickUntil(driver, cell, () => state() !== before);
      if (date.time && popup.isOpen()) await pickTime(job, popup, date.time);
    }
    if (!(await soon(driver, holds, 150)) || dates[0]?.time) {
      const confirm = partsOf(popup).find((part) => part.matches(BUTTON) && CONFIRMS.test(part.textContent.trim()));
      if (confirm) clickInPage(confirm);
      await soon(driver, holds);
    }
    return true;
  } finally {
    await popup.close();
  }
}

function partsOf(popup: Popup): Element[] {
  return popup.panels.flatMap((panel) => descendants(panel)).filter(isRendered);
}

/** Under a calendar the time is a list, or boxes for the hour and the minute. */
async function pickTime({ driver }: Job, popup: Popup, time: Time): Promise<void> {
  const rows = () => popup.panels.flatMap((panel) => rowsIn(panel));
  const row = rows().find(({ label }) => timeIn(label)?.hour === time.hour && timeIn(label)?.minute === time.minute);
  if (row) return clickInPage(row.element);

  const period = partsOf(popup).find(
    (part) => part.childElementCount === 0 && /^[AP]M$/i.test(part.textContent.trim()),
  );
  const twelve = onTwelveHourClock(time);
  const boxes = partsOf(popup).filter((part) => isTextBox(part) && /^\d\d?$/.test(part.value));
  for (const [index, number] of [period ? twelve.hour : time.hour, time.minute].entries()) {
    const box = boxes[index];
    if (!box) return;
    putText(box, String(number));
    commit(box);
  }
  if (period && period.textContent.trim().toUpperCase() !== twelve.period) clickInPage(period);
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
  picked: Moment | undefined,
): Promise<Written> {
  const layout = layoutOf(job.field, picked);
  const time = date.time ? ` ${formatTime(date.time, job.field.value || job.field.placeholder)}` : '';
  const text = layout ? formatDate(date, layout) + time : picked ? isoDay(date) + time : asGiven;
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
