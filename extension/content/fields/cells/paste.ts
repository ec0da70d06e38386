// Fills a block of a grid from text with tabs and newlines: by one paste if the grid takes that, else cell by cell.
import type { SetResult } from '#messages/fields';
import { PillionError, toFailure } from '#shared/protocol/errors';
import { quote } from '#shared/snapshot/notation';
import { counted } from '#shared/text/counted';
import { compareCell } from '#shared/values/compare';
import { parseTabbed } from '#shared/values/tabbed';
import { cellText } from '../../dom/cell-text';
import { deepActiveElement } from '../../dom/tree';
import { offerPaste } from '../editors/clipboard';
import { fieldsIn, takesTyping } from '../elements';
import { enter, soon } from '../events';
import { listed, shown } from '../failures';
import type { FieldDriver } from '../field-driver';
import { jobFor } from '../set';
import { namedCells } from './cell';
import { blankPointIn, takeMark } from './edit';
import { type CellMark, GridView } from './grid-view';

/** Cell by cell, more than this would not be done within a call's time. */
const MOST_SET_SINGLY = 60;

interface Entry {
  mark: CellMark;
  value: string;
  /** For messages. */
  name: string;
}

export async function pasteIntoGrid(corner: Element, text: string, driver: FieldDriver): Promise<SetResult> {
  const block = parseTabbed(text);
  const view = GridView.around(corner, driver);
  const start = takeMark(corner, view);
  if (!start) throw new PillionError('not_found', 'That cell is in no row of a table. Nothing was changed.');
  const size = block.flat().length;
  const textAt = (mark: CellMark) => cellText(view.cellAt(mark) ?? corner);
  const home = [view.position('x'), view.position('y')] as const;
  const walk = async (visit: (entry: Entry) => unknown) => {
    await view.scrollTo('x', home[0]);
    await view.scrollTo('y', home[1]);
    return walkBlock(view, start, block, visit);
  };

  const cell = (await view.reveal(start)) ?? corner;
  const own = fieldsIn(cell).find(takesTyping);
  if (own) enter(own);
  else await driver.click(cell, { at: blankPointIn(cell) });
  await driver.settle();
  const [since, before] = [Date.now(), view.grid.textContent];
  const focused = deepActiveElement();
  const isTaken = offerPaste(focused && focused !== document.body ? focused : cell, { text });
  const hasChanged = await soon(driver, () => view.grid.textContent !== before, isTaken ? undefined : 150);
  await driver.settle();

  if (!isTaken && !hasChanged && !(await driver.hasEffect(since))) {
    if (size > MOST_SET_SINGLY) {
      const advice = `Give up to ${MOST_SET_SINGLY} cells a step.`;
      throw new PillionError(
        'too_large',
        `This grid takes no paste, so each cell is set by itself. Nothing was changed. ${advice}`,
      );
    }
    if ((await walk(() => {})) < size)
      throw new PillionError('rejected', 'The block runs past the edge of the grid. Nothing was changed.');
    let done = 0;
    await walk(async ({ mark, value, name }) => {
      const target = view.cellAt(mark) ?? corner;
      namedCells.set(target, { mark });
      await jobFor(target, { value }, driver)
        .setInner(target)
        .catch((error: unknown) => {
          const { code, message } = toFailure(error);
          throw new PillionError(code, `Set ${done} of ${size} cells, row by row. Then, in ${name}: ${message}`);
        });
      done++;
    });
  }

  const wrong: string[] = [];
  const reached = await walk(({ mark, value, name }) => {
    const text = textAt(mark);
    if (compareCell(value, text) === 'lost') wrong.push(`${name} has ${shown(corner, text).replaceAll('"', '')}`);
  });
  if (reached === size && wrong.length === 0) return { note: `${counted(size, 'cell')} read back` };
  const beyond = reached < size ? ` ${counted(size - reached, 'value')} fell past the edge of the grid.` : '';
  const others = wrong.length > 0 ? ` Not so: ${listed(wrong)}.` : '';
  throw new PillionError(
    'rejected',
    `${reached - wrong.length} of ${size} cells hold what was pasted.${others}${beyond}`,
  );
}

/** Visits each cell of the block while it is drawn, and gives how many the grid has room for. */
async function walkBlock(view: GridView, corner: CellMark, block: string[][], visit: (entry: Entry) => unknown) {
  let reached = 0;
  let first: CellMark | undefined = corner;
  for (const [row, values] of block.entries()) {
    if (row > 0) first &&= await view.after(first, 'y');
    const left = view.position('x');
    let mark = first;
    for (const [column, value] of values.entries()) {
      if (column > 0) mark &&= await view.after(mark, 'x');
      if (!mark) break;
      await visit({ mark, value, name: `line ${row + 1}, ${quote(mark.heading || `column ${column + 1}`, 30)}` });
      reached++;
    }
    await view.scrollTo('x', left);
  }
  return reached;
}
