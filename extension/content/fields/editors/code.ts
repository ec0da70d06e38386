// A code editor draws only the lines in view, and indents or closes what is typed. So it is read by a copy, written by a
// paste, and its selection is moved by keys.
import { EDITOR_SELECTOR } from '#messages/read';
import { PillionError } from '#shared/protocol/errors';
import { compareProse, type Likeness } from '#shared/values/compare';
import { type Passage, spliced } from '#shared/values/passages';
import { isEditingHost, isTextBox } from '../../dom/field-kinds';
import { flatParent, matchesCss } from '../../dom/tree';
import { hasSize, isRendered, isShowing, lineage } from '../elements';
import { clickForReal, enter, leave, nextTask } from '../events';
import { readOnly } from '../failures';
import { type FieldDriver, hasFocus } from '../field-driver';
import type { Written } from '../widget';
import { copyFrom, pasteInto } from './clipboard';

const LONGEST_SEEK_MS = 10_000;
/** Past this many lines, walking the caret to a place takes longer than a person would wait. */
const MOST_LINES_WALKED = 2000;
/** The page answers nothing while keys are pressed, so a slow machine must come back to its deadline often. */
const LINES_AT_ONCE = 40;

export function isCodeEditor(field: Element): boolean {
  return isEditingHost(field) ? field.closest(EDITOR_SELECTOR) !== null : isKeyCatcher(field);
}

/** Some editors draw the text themselves, and take keys through an element that cannot be seen. */
function isKeyCatcher(field: Element): boolean {
  if (!isTextBox(field)) return matchesCss(field, '[role=textbox]') && !(field as HTMLElement).isContentEditable;
  if (!(field instanceof HTMLTextAreaElement) || !isRendered(field)) return false;
  const parent = flatParent(field);
  return !isShowing(field) || (parent !== null && !hasSize(parent) && getComputedStyle(parent).overflow === 'hidden');
}

const linesIn = (text: string) => text.split('\n').length - 1;

export class CodeEditor {
  readonly #field: Element;
  readonly #driver: FieldDriver;

  constructor(field: Element, driver: FieldDriver) {
    this.#field = field;
    this.#driver = driver;
  }

  /** The whole text. The caret ends up after it. */
  async read(): Promise<string> {
    await this.#selectAll();
    const text = copyFrom(this.#field);
    await this.#press('ArrowRight');
    return text ?? (this.#field as HTMLElement).innerText;
  }

  /** Selects a passage of `text`, which is what the editor holds, and tells whether a copy confirms that. */
  async select(text: string, { start, end }: Passage): Promise<boolean> {
    await this.#selectAll();
    await this.#press('ArrowLeft');
    if (start > 0) {
      const isThere = await this.#extend(text, 0, start);
      await this.#press('ArrowRight');
      if (!isThere) return false;
    }
    return start === end || this.#extend(text, start, end);
  }

  async set(text: string): Promise<Written> {
    return this.#change(text, [() => this.#rewrite(text), () => this.#rewrite(text, 'insert')]);
  }

  async replace(text: string, passage: Passage, value: string): Promise<Written> {
    const wanted = spliced(text, passage, value);
    const isNear = linesIn(text.slice(0, passage.end)) <= MOST_LINES_WALKED;
    const inPlace = async () => isNear && (await this.select(text, passage)) && this.#put(value);
    return this.#change(wanted, [inPlace, () => this.#rewrite(wanted)]);
  }

  async paste(text: string): Promise<void> {
    await this.#focus();
    await this.#put(text);
  }

  async #change(wanted: string, ways: (() => unknown)[]): Promise<Written> {
    if (matchesCss(this.#field, '[aria-readonly=true], [contenteditable=false], :read-only:is(textarea)'))
      throw readOnly();
    let held = '';
    await this.#driver.tryInTurn(ways, async () => {
      held = await this.read();
      return held === wanted;
    });
    leave(this.#field);
    // Case and signs matter in code. Only spacing is the editor's to change.
    const likeness: Likeness =
      held === wanted ? 'same' : compareProse(wanted, held) === 'same' ? 'reformatted' : 'lost';
    return { judge: () => likeness, read: () => held };
  }

  async #rewrite(text: string, how: 'paste' | 'insert' = 'paste'): Promise<void> {
    await this.#selectAll();
    await (how === 'insert' && text ? this.#driver.keysTo(this.#field).insertText(text) : this.#put(text));
  }

  async #put(text: string): Promise<void> {
    if (text) pasteInto(this.#field, { text }, { isCode: true });
    else await this.#press('Backspace');
    await this.#driver.settle();
  }

  async #focus(): Promise<void> {
    const field = this.#field;
    enter(field);
    if (!hasFocus(field)) await clickForReal(this.#driver, lineage(field).find(isShowing) ?? field);
    await nextTask();
    if (!hasFocus(field)) throw readOnly();
  }

  async #selectAll(): Promise<void> {
    await this.#focus();
    await this.#press('Mod+a');
    await nextTask();
    if (!hasFocus(this.#field))
      throw new PillionError('unsupported', 'Select-all reaches beyond this editor, so nothing was written. Use type.');
  }

  /** In the page, which is quick. An editor that leaves a key to the browser gets a real one. */
  async #press(chord: string, times = 1): Promise<void> {
    for (let count = 0; count < times; count++)
      if (!this.#driver.keyInPage(this.#field, chord)) await this.#driver.keysTo(this.#field).press(chord);
  }

  /** Wrapped lines and soft tabs make a key go another distance than counted, so each move is measured by a copy. */
  async #extend(text: string, anchor: number, goal: number): Promise<boolean> {
    const deadline = Date.now() + LONGEST_SEEK_MS;
    const visited = new Set<number>();
    let at = anchor;
    while (at !== goal && !visited.has(at) && Date.now() < deadline) {
      visited.add(at);
      const between = text.slice(Math.min(at, goal), Math.max(at, goal));
      const lines = Math.min(linesIn(between), LINES_AT_ONCE);
      if (lines > 0) await this.#press(at < goal ? 'Shift+ArrowDown' : 'Shift+ArrowUp', lines);
      else await this.#press(at < goal ? 'Shift+ArrowRight' : 'Shift+ArrowLeft', graphemesIn(between));
      await nextTask();
      const copied = copyFrom(this.#field) ?? '';
      if (!text.startsWith(copied, anchor)) return false;
      at = anchor + copied.length;
    }
    return at === goal;
  }
}

function graphemesIn(text: string): number {
  return [...new Intl.Segmenter().segment(text)].length;
}
