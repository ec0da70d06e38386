// Sets a cell that shows its value as text: opens its editor, enters the value, and reads the cell back.
import type { Point } from '#messages/act';
import type { Wanted } from '#messages/fields';
import { PillionError } from '#shared/protocol/errors';
import { parseBoolean } from '#shared/values/booleans';
import { compareCell } from '#shared/values/compare';
import { hasStrictValue, nativeValue } from '#shared/values/native';
import { cellText } from '../../dom/cell-text';
import { FIELD, isTextBox } from '../../dom/field-kinds';
import { CELL, type DrawnGrid, type GridRow } from '../../dom/grid';
import { inOnePass } from '../../dom/pass';
import { deepActiveElement, deepElementFromPoint, flatClosest, flatContains, matchesCss } from '../../dom/tree';
import { BUTTON, CHECKABLE, fieldsIn, isSettable, isShowing, takesTyping } from '../elements';
import { commit, confirmByEnter, fire, nextTask, putText, soon } from '../events';
import { shown } from '../failures';
import { hasFocus } from '../field-driver';
import { allValues, type Job, oneValue, type Widget, type Written } from '../widget';
import { cellAround, namedCells } from './cell';
import { type CellMark, GridView } from './grid-view';

/** How far from its cell an editor that floats may lie. */
const NEAR_PX = 24;

export const gridCell: Widget = {
  matches: (field, wanted) => matchesCss(field, CELL) && cellAround(field) === field && !hasOwnField(field, wanted),
  read: cellText,
  write: (job) => new CellEdit(job).write(),
};

/** A checkbox beside the text of a cell selects its row, and a button there opens a menu. */
function hasOwnField(cell: Element, { value = '' }: Wanted): boolean {
  const fields = fieldsIn(cell);
  const isAside = (field: Element) =>
    matchesCss(field, CHECKABLE) && !field.closest('label') && cell.textContent.trim();
  const isYesOrNo = parseBoolean(value) !== undefined && !/\d/.test(value);
  return fields.length > 1 || fields.some((field) => isYesOrNo || !isAside(field));
}

/** A place in the cell where a click reaches no link, button or box. */
export function blankPointIn(cell: Element): Point | undefined {
  const { left, top, width, height } = cell.getBoundingClientRect();
  const points = [0.5, 0.75, 0.25, 0.9, 0.06].map((part) => ({ x: left + width * part, y: top + height / 2 }));
  return points.find(({ x, y }) => {
    const hit = deepElementFromPoint(x, y);
    const control = hit && flatClosest(hit, `a[href], label, ${BUTTON}, ${CHECKABLE}`);
    return hit && flatContains(cell, hit) && !(control && control !== cell && flatContains(cell, control));
  });
}

/** A name counts for one step. After that the element stands for the cell that it shows. */
export function takeMark(cell: Element, view: GridView): CellMark | undefined {
  const named = namedCells.get(cell);
  namedCells.delete(cell);
  return named?.mark ?? view.mark(cell);
}

export class CellEdit {
  readonly #job: Job;
  readonly #view: GridView;
  readonly #searchNote: string | undefined;
  readonly #mark: CellMark | undefined;
  /** What the other cells of its row showed, by which the row is known again if the edit sorts it elsewhere. */
  #beside = new Map<string, string>();
  readonly #fieldsBefore = new Set([...document.querySelectorAll(FIELD)].filter(isShowing));

  constructor(job: Job) {
    this.#job = job;
    this.#view = GridView.around(job.field, job.driver);
    this.#searchNote = namedCells.get(job.field)?.note;
    this.#mark = takeMark(job.field, this.#view);
  }

  /** `rewrite` makes the value from the text that the editor opens with. */
  async write(rewrite?: (old: string) => string): Promise<Written> {
    const { driver, wanted, field } = this.#job;
    if (matchesCss(field, '[aria-readonly=true]')) throw notEditable();
    if (this.#mark) await this.#view.reveal(this.#mark);
    const drawn = this.#view.drawn();
    const row = this.#mark && this.#view.rowAt(this.#mark.row, drawn);
    this.#beside = row ? this.#textsBeside(row, drawn) : new Map();

    const before = this.#text();
    let value = wanted.values ? allValues(wanted).join(', ') : oneValue(wanted);
    let likeness = compareCell(value, before ?? '', before ?? '');
    const judge = () => {
      const text = this.#text();
      if (text !== undefined) likeness = compareCell(value, text, before ?? '');
      return likeness;
    };
    const enter = (endsBy: 'leaving' | 'Enter') => async () => {
      const editor = await this.#open();
      if (rewrite)
        value = await this.#orCancel(editor, () => rewrite(isTextBox(editor) ? editor.value : editor.textContent));
      await this.#orCancel(editor, () => this.#put(editor, value));
      await this.#close(editor, endsBy);
    };
    if (likeness !== 'same' || rewrite) {
      // In the last row of a spreadsheet, Enter adds another.
      const mayGrow = row === drawn.rows.at(-1) && row?.index === undefined;
      const isDone = () => soon(driver, () => judge() !== 'lost' || this.#text() !== before);
      await driver.tryInTurn(mayGrow ? [enter('leaving'), enter('Enter')] : [enter('Enter')], isDone);
    }
    if (this.#text() === undefined) {
      throw new PillionError(
        'unknown_outcome',
        'The value was entered, and its row then left the view unread. It may be sorted or filtered away: look for it.',
      );
    }

    // Once the grid has scrolled on, its elements show other cells.
    const place = () => `${this.#view.position('x')} ${this.#view.position('y')}`;
    const writtenAt = place();
    const read = () => this.#text() ?? '';
    return {
      judge: () => (place() === writtenAt ? judge() : likeness),
      read,
      note: [`the cell shows ${shown(field, read())}`, this.#searchNote].filter(Boolean).join('; '),
    };
  }

  /** By heading, since the numbers of the columns may shift. */
  #textsBeside({ cells }: GridRow, drawn: DrawnGrid): Map<string, string> {
    const own = this.#mark && this.#view.cellAt(this.#mark, drawn, { cells });
    const nameOf = (column: number) => drawn.headings.find((each) => each.column === column)?.text || String(column);
    const others = cells.filter(({ element }) => element !== own);
    return inOnePass(() => new Map(others.map(({ column, element }) => [nameOf(column), cellText(element)])));
  }

  #row(drawn: DrawnGrid): GridRow | undefined {
    const agreement = (row: GridRow) => {
      const shared = [...this.#textsBeside(row, drawn)].filter(([name]) => this.#beside.has(name));
      return shared.length > 0
        ? shared.filter(([name, text]) => this.#beside.get(name) === text).length / shared.length
        : 1;
    };
    const inPlace = this.#mark && this.#view.rowAt(this.#mark.row, drawn);
    if (inPlace && agreement(inPlace) === 1) return inPlace;
    // A total beside the cell may have changed with it, so a row that agrees only in part can still be the one.
    const [moved, other] = drawn.rows.filter((row) => agreement(row) === 1);
    return moved && !other ? moved : inPlace && agreement(inPlace) > 0 ? inPlace : undefined;
  }

  #cell(): Element | undefined {
    if (!this.#mark) return this.#job.field.isConnected ? this.#job.field : undefined;
    const drawn = this.#view.drawn();
    const row = this.#row(drawn);
    return row && this.#view.cellAt(this.#mark, drawn, row);
  }

  #text(): string | undefined {
    const cell = this.#cell();
    return cell && cellText(cell);
  }

  /** A field that has appeared in the cell or over it. One that was there before is a neighbour. */
  #editor(): Element | undefined {
    const cell = this.#mark ? this.#view.cellAt(this.#mark) : this.#job.field;
    if (!cell) return undefined;
    const focused = deepActiveElement();
    const isNew = (field: Element) => !this.#fieldsBefore.has(field);
    const isOver = (field: Element) => {
      const [one, other] = [field.getBoundingClientRect(), cell.getBoundingClientRect()];
      const across = Math.max(one.left - other.right, other.left - one.right);
      const down = Math.max(one.top - other.bottom, other.top - one.bottom);
      return across < 0 && down < NEAR_PX && (flatClosest(field, CELL) ?? cell) === cell;
    };
    if (focused && isSettable(focused) && isNew(focused) && isShowing(focused) && isOver(focused)) return focused;
    return fieldsIn(cell).find(isNew);
  }

  async #open(): Promise<Element> {
    const { driver } = this.#job;
    const cell = () => this.#cell() ?? this.#job.field;
    const press = (key: string) => () => hasFocus(cell()) && driver.keysTo(cell()).press(key);
    const ways = [
      () => {
        const at = blankPointIn(cell());
        return (
          (at !== undefined || !cell().querySelector(`a[href], ${BUTTON}`)) && driver.click(cell(), { at, count: 2 })
        );
      },
      press('F2'),
      () => matchesCss(cell(), '[role=gridcell]:not(:has(a[href], button))') && press('Enter')(),
    ];
    await driver.tryInTurn(ways, () => soon(driver, () => this.#editor() !== undefined));
    const editor = this.#editor();
    if (!editor) throw notEditable();
    return editor;
  }

  async #put(editor: Element, value: string): Promise<void> {
    const isPlain = takesTyping(editor) && !matchesCss(editor, '[role=combobox], [aria-autocomplete=list]');
    if (!isPlain) await this.#job.setInner(editor);
    else if (editor instanceof HTMLInputElement && hasStrictValue(editor.type)) {
      editor.value = nativeValue(editor.type, value);
      fire(editor, 'input');
    } else putText(editor, value);
    await nextTask();
  }

  async #orCancel<T>(editor: Element, work: () => T): Promise<Awaited<T>> {
    try {
      return await work();
    } catch (error) {
      this.#job.driver.keyInPage(editor, 'Escape');
      throw error;
    }
  }

  async #close(editor: Element, first: 'leaving' | 'Enter'): Promise<void> {
    const { driver } = this.#job;
    const isClosed = () => !editor.isConnected || (this.#editor() !== editor && !isShowing(editor));
    const isInForm = editor instanceof HTMLInputElement && editor.form !== null;
    const ways = [
      () => first === 'leaving' && commit(editor),
      () => confirmByEnter(driver, editor),
      // A real Enter would send the form.
      () => !isInForm && !matchesCss(editor, 'textarea') && hasFocus(editor) && driver.keysTo(editor).press('Enter'),
      () => first === 'Enter' && commit(editor),
      () => hasFocus(this.#view.grid) || driver.keyInPage(editor, 'Tab'),
    ];
    if (isClosed() || (await driver.tryInTurn(ways, () => soon(driver, isClosed, 150)))) return;
    await driver.settle();
    if (isClosed()) return;
    driver.keyInPage(editor, 'Escape');
    throw new PillionError('rejected', "The cell's editor would not close with that value, so the edit was cancelled.");
  }
}

function notEditable(): PillionError {
  return new PillionError(
    'disabled',
    'The cell opens no editor, and keeps its value. Look for what makes it editable.',
  );
}
