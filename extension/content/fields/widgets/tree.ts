// A tree that is always in view. Its value is the path to the item that is selected or ticked.
import { matchOption, pathOf } from '#shared/values/options';
import { matchesCss } from '../../dom/tree';
import { findAll, isRendered } from '../elements';
import { clickUntil } from '../events';
import { theOption } from '../failures';
import { followPath } from '../popup/path';
import { isTicked, type Row, rowsIn } from '../popup/rows';
import { allValues, heldIf, type Job, type Widget } from '../widget';
import { surfaceOf } from '../popup/pick';

function isChosen(row: Row): boolean {
  return isTicked(row) || matchesCss(row.element, '[aria-current]:not([aria-current=false]), .is-current');
}

const chosenIn = (field: Element) => rowsIn(field).filter(isChosen);

async function rowFor({ field, driver }: Job, value: string): Promise<Row> {
  const rows = () => rowsIn(field);
  const path = pathOf(value);
  const isItsLabel = path.length === 1 || matchOption(value, rows()).sure;
  return isItsLabel ? theOption(value, rows()) : followPath(path, rows, driver);
}

export const tree: Widget = {
  matches: (field) => matchesCss(field, '[role=tree]') && findAll(field, '[role=treeitem]').some(isRendered),
  read: (field) =>
    chosenIn(field)
      .map(({ label }) => label)
      .join(', '),
  async write(job) {
    const wanted: Row[] = [];
    const current = (row: Row) =>
      row.element.isConnected ? row : (rowsIn(job.field).find(({ label }) => label === row.label) ?? row);
    for (const value of allValues(job.wanted)) wanted.push(await rowFor(job, value));
    for (const row of wanted)
      if (!isChosen(current(row))) await clickUntil(job.driver, surfaceOf(current(row)), () => isChosen(current(row)));

    // A branch is ticked when its children are, and they are when it is.
    const isWanted = ({ element }: Row) =>
      wanted.map(current).some((row) => row.element.contains(element) || element.contains(row.element));
    const extras = () =>
      job.wanted.values ? chosenIn(job.field).filter((row) => !isWanted(row) && !row.element.ariaExpanded) : [];
    for (const row of extras()) await clickUntil(job.driver, surfaceOf(row), () => !isChosen(current(row)));
    return { judge: () => heldIf(wanted.map(current).every(isChosen) && extras().length === 0) };
  },
};
