// Finds an option in a popup list: among those shown, by searching, or by scrolling.
import { foldText } from '#shared/text/fold';
import { matchOption, pathOf, searchTerms } from '#shared/values/options';
import { lineage, takesTyping } from '../elements';
import { fire, nextTask, putText, soon } from '../events';
import { theOption } from '../failures';
import type { Job } from '../widget';
import { typedIn } from './display';
import { Popup } from './popup';
import { type Row, rowsIn } from './rows';
import { followPath, isBranch } from './path';

/** Longer than the pause that pages wait for before they ask their server. */
export const DEBOUNCE_MS = 700;
const REDRAW_MS = 120;
const LONGEST_SCROLL_MS = 15_000;
const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: 'base' });

export class OptionList {
  readonly popup: Popup;
  /** Every option that has come into view, for near matches. */
  readonly seen = new Set<string>();
  hasBranches = false;
  readonly #job: Job;

  constructor(job: Job) {
    this.#job = job;
    this.popup = new Popup(job);
  }

  rows(): Row[] {
    const rows = this.popup.look(rowsIn);
    this.hasBranches ||= rows.some(isBranch);
    for (const { label, disabled, element } of rows) {
      if (!disabled && (rows.length > 1 || element.role)) this.seen.add(label);
    }
    return rows;
  }

  isReady(): boolean {
    return this.rows().length > 0 || (!takesTyping(this.#job.field) && this.popup.searchBox() !== undefined);
  }

  open(): Promise<boolean> {
    return this.popup.open(() => this.isReady());
  }

  /** Nothing if there is no such option; throws if it is ambiguous or disabled. */
  async find(label: string): Promise<Row | undefined> {
    const isOpen = await this.open();
    const atFirst = this.#match(label);
    const path = pathOf(label);
    const isNested = path.length > 1 && !atFirst.sure && this.#mayNest(path[0] ?? '');
    if (isNested) return followPath(path, () => this.popup.lookAround(rowsIn), this.#job.driver);
    if (!atFirst.sure) {
      const box = this.popup.searchBox();
      const isFound = box && (await this.#search(box, label));
      if (box && !isFound && (atFirst.found.length > 0 || box !== this.#job.field))
        await this.type(box, '', () => this.#has(label));
      if (!box && isOpen && !this.#has(label)) await this.#waitForOptions(label);
      if (!this.#match(label).sure && !isFound) await this.#scrollTo(label);
    }
    return this.#has(label) ? theOption(label, this.rows()) : undefined;
  }

  /** The row that offers to add `text` as new. It is told from a look-alike by how it follows the typing. */
  async findOffer(text: string): Promise<Row | undefined> {
    await this.open();
    const box = this.popup.searchBox();
    if (!box) return undefined;
    const echoOf = (typed: string) =>
      this.rows().find(({ label, disabled }) => !disabled && label.includes(typed) && !/^no\b|not found/i.test(label));
    if (typedIn(box) !== text) await this.type(box, text, () => echoOf(text) !== undefined);
    const offer = echoOf(text);
    if (!offer) return undefined;

    const probe = `${text}qz`;
    await this.type(box, probe, () => echoOf(probe) !== undefined);
    const wording = echoOf(probe)?.label.replace(probe, text);
    const again = () => this.rows().find(({ label }) => label === wording);
    await this.type(box, text, () => !wording || again() !== undefined);
    if (wording) this.seen.delete(wording.replace(text, probe));
    return again();
  }

  /** Types into the search box, and waits for `isAnswered`, or else until the page has had its say. */
  async type(box: Element, text: string, isAnswered: () => boolean, waitMs = REDRAW_MS): Promise<void> {
    if (typedIn(box) !== text) putText(box, text);
    if (await soon(this.#job.driver, isAnswered, waitMs)) return;
    await this.#job.driver.settle();
  }

  #match(label: string) {
    return matchOption(label, this.rows());
  }

  /** A label may have a slash in it too, so it takes a branch, or an option with the path's first name. */
  #mayNest(first: string): boolean {
    const rows = this.rows();
    const isPathed = rows.some(({ label }) => pathOf(label).length > 1);
    return rows.some(isBranch) || (!isPathed && matchOption(first, rows).sure);
  }

  #has(label: string): boolean {
    return this.#match(label).found.length > 0;
  }

  async #search(box: Element, label: string): Promise<boolean> {
    const isSure = () => this.#match(label).sure;
    for (const [index, term] of searchTerms(label).entries()) {
      await this.type(box, term, isSure, index < 2 ? DEBOUNCE_MS : REDRAW_MS);
      if (!isSure()) await this.#scrollTo(label);
      if (this.#has(label)) return true;
      // The search works and knows the words, so a shorter term would find nothing new.
      if (this.rows().some((row) => foldText(row.label).includes(foldText(label)))) break;
    }
    return false;
  }

  async #waitForOptions(label: string): Promise<void> {
    await this.#job.driver.settle();
    if (this.rows().length <= 1) await this.#job.driver.until(() => this.#has(label), this.#job.patienceMs);
  }

  /** A virtual list draws only the rows in view, and an endless one loads more at its end. */
  async #scrollTo(label: string): Promise<void> {
    const [first] = this.rows();
    const scroller =
      first && lineage(first.element).find((outer) => scrolls(outer) && !outer.contains(this.#job.field));
    if (!scroller) return;
    const { driver } = this.#job;
    const end = () => scroller.scrollHeight - scroller.clientHeight;
    const isDrawnHere = () => {
      const { top, bottom } = scroller.getBoundingClientRect();
      const boxes = this.rows().map(({ element }) => element.getBoundingClientRect());
      const slack = (bottom - top) / 4;
      return (
        boxes.some((box) => box.top < top + slack && box.bottom > top) &&
        boxes.some((box) => box.bottom > bottom - slack && box.top < bottom)
      );
    };
    let looseAt: number | undefined;
    const isSureAt = async (top: number) => {
      scroller.scrollTo({ top, behavior: 'instant' });
      // The browser's own event would wait for the next frame.
      fire(scroller, 'scroll');
      await nextTask();
      await soon(driver, isDrawnHere, REDRAW_MS);
      if (this.#has(label)) looseAt ??= top;
      return this.#match(label).sure;
    };

    // Most long lists are sorted, and halving finds a row in a dozen looks.
    for (let [low, high] = [0, end()]; high - low > scroller.clientHeight / 2 && this.#isSorted(); ) {
      const middle = (low + high) / 2;
      if (await isSureAt(middle)) return;
      if (collator.compare(label, this.rows()[0]?.label ?? '') < 0) high = middle;
      else low = middle;
    }
    const deadline = Date.now() + LONGEST_SCROLL_MS;
    for (let top = 0; Date.now() < deadline; top = Math.min(top + this.#drawnBelow(scroller), end())) {
      if (await isSureAt(top)) return;
      if (top < end() - 1) continue;
      await driver.settle();
      if (top >= end() - 1) break;
    }
    if (looseAt !== undefined) await isSureAt(looseAt);
  }

  #isSorted(): boolean {
    return this.rows().every(
      (row, index, rows) => index === 0 || collator.compare(rows[index - 1]?.label ?? '', row.label) <= 0,
    );
  }

  /** How far the list can scroll without skipping a row. */
  #drawnBelow(scroller: Element): number {
    const lowest = Math.max(...this.rows().map(({ element }) => element.getBoundingClientRect().top));
    return Math.max(lowest - scroller.getBoundingClientRect().top, scroller.clientHeight / 2, 1);
  }
}

function scrolls(element: Element): boolean {
  return (
    element.scrollHeight > element.clientHeight + 8 &&
    element.clientHeight > 0 &&
    getComputedStyle(element).overflowY !== 'visible'
  );
}
