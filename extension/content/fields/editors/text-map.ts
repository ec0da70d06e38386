// The text of editable content as one string, with a way back from any stretch of it to the DOM.
import type { Passage } from '#shared/values/passages';

interface Run {
  node: Text;
  /** Where the run starts in its node, and in the whole text. */
  offset: number;
  start: number;
  length: number;
}

/** Editors put characters of no width where the caret needs a place. */
const WRITTEN = /[^\u200b\ufeff]+/g;

/** A placeholder or a handle, which an editor draws among the text without its being part of it. */
function isDecoration(element: Element, { pointerEvents, userSelect }: CSSStyleDeclaration): boolean {
  return element.getAttribute('contenteditable') === 'false' && (pointerEvents === 'none' || userSelect === 'none');
}

export class TextMap {
  /** With a newline between blocks. */
  text = '';
  readonly #root: Element;
  readonly #runs: Run[] = [];
  #isAtBreak = false;

  constructor(root: Element) {
    this.#root = root;
    this.#addChildren(root, getComputedStyle(root));
  }

  /** Starts in the run of its first character, and ends in that of its last. An empty one clings to what is before it. */
  rangeOf({ start, end }: Passage): Range {
    const range = new Range();
    range.selectNodeContents(this.#root);
    const first = this.#runs.find((run) => run.start + run.length > start - Number(start === end));
    const last = start === end ? first : this.#runs.findLast((run) => run.start < end);
    const offsetIn = (run: Run, at: number) => run.offset + Math.min(Math.max(at - run.start, 0), run.length);
    // A stretch that begins or ends with a break between blocks reaches to the text on its far side.
    const from = first && first.start > start ? (this.#runs.findLast((run) => run.start < start) ?? first) : first;
    const to = last && last.start + last.length < end ? (this.#runs.find((run) => run.start >= end) ?? last) : last;
    if (from) range.setStart(from.node, offsetIn(from, start));
    if (to) range.setEnd(to.node, offsetIn(to, end));
    return range;
  }

  /** The stretch that `element` holds. */
  passageOf(element: Element): Passage {
    const runs = this.#runs.filter(({ node }) => element.contains(node));
    const [first, last] = [runs[0], runs.at(-1)];
    return { start: first?.start ?? 0, end: last ? last.start + last.length : 0 };
  }

  #addChildren(parent: Element, style: CSSStyleDeclaration): void {
    for (const child of parent.childNodes) {
      if (child instanceof Text) this.#addText(child, style.whiteSpaceCollapse === 'collapse');
      else if (child instanceof Element) this.#addElement(child);
    }
  }

  #addElement(element: Element): void {
    const style = getComputedStyle(element);
    if (style.display === 'none' || isDecoration(element, style)) return;
    const isBlock = element.localName === 'br' || !/^(inline|contents|ruby)/.test(style.display);
    this.#isAtBreak ||= isBlock;
    this.#addChildren(element, style);
    this.#isAtBreak ||= isBlock;
  }

  #addText(node: Text, collapses: boolean): void {
    if (collapses && (this.#isAtBreak || !this.text) && !/[^ \t\n]/.test(node.data)) return;
    for (const { 0: written, index } of node.data.matchAll(WRITTEN)) {
      if (this.#isAtBreak && this.text) this.text += '\n';
      this.#isAtBreak = false;
      this.#runs.push({ node, offset: index, start: this.text.length, length: written.length });
      this.text += collapses ? written.replace(/[\n\t]/g, ' ') : written;
    }
  }
}

export function editableText(root: Element): string {
  return new TextMap(root).text;
}
