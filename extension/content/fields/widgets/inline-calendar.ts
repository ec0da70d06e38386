// A calendar that is always in view, with no text box to show its value.
import { PillionError } from '#shared/protocol/errors';
import { daysMeant, isoDay, parseDate } from '#shared/values/dates';
import { matchesCss } from '../../dom/tree';
import { descendants, isSettable, isRendered, lineage } from '../elements';
import { clickUntil } from '../events';
import { cellFor, dayOf, sheetsIn } from '../popup/calendar';
import { heldIf, oneValue, type Widget } from '../widget';
import { stateOf } from './toggle';

export const inlineCalendar: Widget = {
  matches: (field, { value = '' }) => !isSettable(field) && daysMeant(value).length > 0 && sheetsIn(field).length > 0,
  read: (field) => chosenDays(field).join(', '),
  async write(job) {
    const day = parseDate(oneValue(job.wanted));
    // The name of a grid is not always that of the whole calendar, with its buttons.
    const root = () => (matchesCss(job.field, 'table, [role=grid]') && job.field.parentElement) || job.field;
    const calendar = {
      look: <T>(extract: (part: Element) => T[]) => extract(root()),
      parts: () => descendants(root()).filter(isRendered),
    };
    const cell = await cellFor(day, calendar, job.driver);
    if (!cell)
      throw new PillionError('rejected', 'The calendar could not be turned to that day. Look at what it offers.');
    const holds = () => chosenDays(root()).includes(isoDay(day));
    if (!holds()) await clickUntil(job.driver, cell, holds);
    return { judge: () => heldIf(holds()) };
  },
};

function chosenDays(calendar: Element): string[] {
  const isChosen = (cell: Element) => lineage(cell, 1).some((part) => stateOf(part) === true);
  return sheetsIn(calendar).flatMap((sheet) =>
    sheet.cells.flatMap((cell, index) => (isChosen(cell) ? [isoDay(dayOf(sheet, index))] : [])),
  );
}
