// A list that reuses its nodes makes one element stand for different things in turn. The text of its row tells which.
import { EDITOR_SELECTOR } from '#messages/read';
import { editorOf } from './editors';
import { perPass } from './pass';
import { firstChildOf, flatParent, isElement, isText, matchesCss, nextSiblingOf } from './tree';

const ROW = 'tr, li, article, [role=row], [role=listitem], [role=option], [role=treeitem], [role=article]';
const CHANGING_TEXT = `button, select, textarea, style, script, [contenteditable], [role=combobox], ${EDITOR_SELECTOR}`;
const LEVELS_UP = 8;
const MAX_PIECES = 12;
const MAX_STEPS = 400;
const NEIGHBOURS = 12;

/** An id that somebody chose names one part of a layout. Those of rows are numbered. */
export function chosenId(element: Element): string {
  return /[\d:]/.test(element.id) ? '' : element.id;
}

function looksAlike(one: Element, other: Element | null): boolean {
  return (
    other?.localName === one.localName &&
    other.classList[0] === one.classList[0] &&
    (one.classList.length > 0 || !(chosenId(one) || chosenId(other))) &&
    other.firstElementChild?.localName === one.firstElementChild?.localName &&
    other.lastElementChild?.localName === one.lastElementChild?.localName
  );
}

const isRow = perPass((element: Element): boolean => {
  if (matchesCss(element, '[role=cell], [role=gridcell]')) return false;
  return (
    matchesCss(element, ROW) ||
    looksAlike(element, element.nextElementSibling) ||
    looksAlike(element, element.previousElementSibling)
  );
});

/** The row's first texts. What is typed there, and its buttons' labels, change while it stays the same row. */
export const piecesOf = perPass((row: Element): string[] => {
  const pieces: string[] = [];
  let steps = MAX_STEPS;
  const collect = (parent: Element) => {
    if (matchesCss(parent, CHANGING_TEXT)) return;
    let run = '';
    for (let node = firstChildOf(parent); steps-- > 0 && pieces.length < MAX_PIECES; node = nextSiblingOf(node)) {
      if (node && isText(node)) {
        run += node.data;
        continue;
      }
      const piece = run.trim();
      if (piece) pieces.push(piece.slice(0, 80));
      run = '';
      if (!node) return;
      if (isElement(node)) collect(node);
    }
  };
  collect(row);
  return pieces.slice(0, MAX_PIECES);
});

/** The nearest repeated element around this one that has text to tell it by; else the nearest row of a list. */
export function rowOf(element: Element): Element | undefined {
  let bare: Element | undefined;
  const { body } = document;
  let at = matchesCss(element, ROW) ? element : flatParent(editorOf(element) ?? element);
  for (let level = 0; at && at !== body && level < LEVELS_UP; level++, at = flatParent(at)) {
    const repeats = at.localName !== 'td' && isRow(at);
    if (!repeats && chosenId(at)) break;
    if (!repeats) continue;
    if (piecesOf(at).length > 0) return at;
    if (matchesCss(at, ROW) || at.childElementCount === 1) bare ??= at;
  }
  return bare;
}

function neighbours(row: Element): Element[] {
  const found: Element[] = [];
  for (const side of ['previousElementSibling', 'nextElementSibling'] as const) {
    for (let at = row[side], steps = 0; at && steps < NEIGHBOURS; at = at[side], steps++) found.push(at);
  }
  return found;
}

const withoutNumbers = (text: string) => text.replace(/\d+/g, '0');
const asItIs = (text: string) => text;

/**
 * Whether the first text that sets the row apart from its neighbours was there before. A status or a count may
 * change in a row that stays the same, so numbers decide only where the words do not.
 */
export function isSameRow(row: Element, before: string[]): boolean {
  const pieces = piecesOf(row);
  if (pieces.join('\n') === before.join('\n')) return true;
  const others = neighbours(row).flatMap(piecesOf);
  const worded = pieces.filter((piece) => /\p{L}/u.test(piece));
  const readings = [
    [worded.slice(0, 1), others.length > 0 ? withoutNumbers : asItIs],
    [worded, asItIs],
    [pieces, asItIs],
  ] as const;
  for (const [candidates, read] of readings) {
    const common = new Set(others.map(read));
    const telling = candidates.map(read).find((piece) => !common.has(piece));
    if (telling) return before.map(read).includes(telling);
  }
  return pieces[0] === before[0];
}
