// Two dates for a start and an end that each have a box, or a group of segments, of their own.
import { parseIsoDate, showsDate } from '#shared/values/dates';
import { isTextBox } from '../../dom/field-kinds';
import { labelsOf } from '../../dom/labels';
import { matchesCss } from '../../dom/tree';
import { BUTTON, fieldsIn, findAll, isSettable, lineage } from '../elements';
import { shownValue } from '../popup/display';
import { sheetsIn } from '../popup/calendar';
import { Popup } from '../popup/popup';
import type { Widget, Written } from '../widget';
import { pickDates } from './date-field';
import { hasDateParts } from './date-parts';

/** The box of the start and that of the end, if `field` is one of those or holds just them. */
function endsOf(field: Element): Element[] {
  const isBox = (part: Element) => isTextBox(part) && matchesCss(part, 'input:not([role=spinbutton])');
  for (const group of isSettable(field) ? lineage(field, 5).slice(1) : [field]) {
    const fields = fieldsIn(group).filter((part) => !matchesCss(part, BUTTON));
    const [first, second] = fields;
    if (fields.length < 2) continue;
    if (fields.length > 2) return segmentGroupsIn(group);
    // A box with a label of its own is another field, unless the target is the group around both.
    const isOwn =
      !isSettable(field) || (!!second && labelsOf(first === field ? second : (first ?? field)).length === 0);
    return fields.every(isBox) && isOwn ? fields : [];
  }
  return [];
}

function segmentGroupsIn(group: Element): Element[] {
  const whole = findAll(group, ':has([role=spinbutton])').filter((part) => !isSettable(part) && hasDateParts(part));
  const innermost = whole.filter((part) => !whole.some((other) => other !== part && part.contains(other)));
  return innermost.length === 2 ? innermost : [];
}

export const dateRange: Widget = {
  matches: (field, { values = [] }) =>
    values.length === 2 && values.every((value) => parseIsoDate(value)) && endsOf(field).length === 2,
  read: (field) =>
    endsOf(field)
      .map((end) => (isTextBox(end) ? shownValue(end) : end.textContent))
      .join(' – '),
  async write(job) {
    const values = job.wanted.values ?? [];
    const dates = values.flatMap((value) => parseIsoDate(value) ?? []);
    const ends = () => endsOf(job.field);
    const showsAt = (index: number) => {
      const [end, date] = [ends()[index], dates[index]];
      return !!end && !!date && isTextBox(end) && showsDate(end.value, date);
    };
    const showsBoth = () => showsAt(0) && showsAt(1);
    const [start = job.field] = ends();
    let parts: Written[] = [];

    const inOneCalendar = async () => {
      if (!matchesCss(start, 'input:not([type^=date])')) return false;
      const inner = { ...job, field: start };
      const popup = new Popup(inner);
      try {
        return (
          (await popup.open(() => popup.look(sheetsIn).length > 0)) && (await pickDates(inner, popup, dates, showsBoth))
        );
      } finally {
        await popup.close();
      }
    };
    const oneByOne = async () => {
      parts = [];
      for (const [index, value] of values.entries()) {
        const end = ends()[index];
        if (end && !showsAt(index)) parts.push(await job.setInner(end, { value }));
      }
    };
    const holds = () => (isTextBox(start) ? showsBoth() : parts.every((part) => part.judge() !== 'lost'));
    await job.driver.tryInTurn([inOneCalendar, oneByOne], holds);
    const isAsGiven = () => ends().every((end, index) => isTextBox(end) && end.value === values[index]);
    return { judge: () => (holds() ? (isAsGiven() ? 'same' : 'reformatted') : 'lost') };
  },
};
