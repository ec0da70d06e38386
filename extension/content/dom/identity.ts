// What an element stands for, so that its ref can follow a re-render and refuse a node that was put to other use.
import { chosenId, isSameRow, piecesOf, rowOf } from './rows';

export interface Identity {
  tag: string;
  /** A link's address, a field's `name`, or an id. */
  key: string;
  label: string;
  /** The texts of its row, if it is in one. */
  row: string[] | undefined;
  /** The route and the dialog where it was. "Save" somewhere else is another button. */
  place: string;
}

const LABEL_LENGTH = 60;
const MAX_LABELLED_CHILDREN = 8;
const FIELD_TAGS = new Set(['input', 'select', 'textarea']);

/** Where a link leads, unless a script decides that. */
export function addressOf(element: Element): string | undefined {
  const href = element.localName === 'a' ? element.getAttribute('href') : null;
  return href && href !== '#' && !href.startsWith('javascript:') ? href : undefined;
}

function labelOf(element: Element): string {
  const given = element.getAttribute('aria-label');
  if (given) return given;
  if (FIELD_TAGS.has(element.localName)) {
    const type = element.getAttribute('type') ?? '';
    const fixedValue = /^(?:radio|checkbox|submit|button)$/.test(type) && element.getAttribute('value');
    return fixedValue || element.getAttribute('placeholder') || element.closest('label')?.firstChild?.nodeValue || '';
  }
  if (element.childElementCount > MAX_LABELLED_CHILDREN || element.hasAttribute('contenteditable')) return '';
  return element.textContent?.trim().slice(0, LABEL_LENGTH) || (element.getAttribute('title') ?? '');
}

export function identityOf(element: Element): Identity {
  const tag = element.localName;
  const address = addressOf(element);
  if (address) return { tag, key: address, label: labelOf(element), row: undefined, place: '' };
  const row = rowOf(element);
  const dialog = element.parentElement?.closest('dialog, [role=dialog], [role=alertdialog]');
  return {
    tag,
    key: element.getAttribute('name') ?? chosenId(element),
    label: labelOf(element),
    row: row && piecesOf(row),
    place: location.pathname + (dialog ? piecesOf(dialog).slice(0, 2).join() : ''),
  };
}

/** A container is known by its tag and name alone: its text changes all the time. */
export function containerIdentity(element: Element): Identity {
  const label = element.getAttribute('aria-label') ?? element.getAttribute('class') ?? '';
  return { tag: element.localName, key: element.id, label, row: undefined, place: location.pathname };
}

export function signatureOf({ tag, key, label, row, place }: Identity): string {
  return `${tag}\n${key}\n${label}\n${place}\n${row?.join('\n') ?? ''}`;
}

/** Whether a node that is still in the page means what it did. A label alone may change: Play becomes Pause. */
export function stillStandsFor(element: Element, was: Identity, now: Identity): boolean {
  if (was.key !== now.key) {
    if (FIELD_TAGS.has(now.tag) && was.key && now.key) return false;
    // A link to the next page keeps its meaning as its address moves on; one in a row of others does not.
    if (addressOf(element)) return was.label === now.label && piecesOf(rowOf(element) ?? element).length <= 1;
  }
  if (!was.row || !now.row) return true;
  if (was.row.length === 0 && now.row.length === 0) return FIELD_TAGS.has(now.tag) || was.label === now.label;
  const row = was.row.length > 0 && rowOf(element);
  return !row || isSameRow(row, was.row);
}

/** Whether another element is the same thing drawn anew, though the rest of its row may have changed. */
export function isRedrawn(element: Element, was: Identity): boolean {
  if (labelOf(element) !== was.label) return false;
  const now = identityOf(element);
  if (now.key !== was.key || now.place !== was.place) return false;
  const row = was.row && rowOf(element);
  return was.row && row ? isSameRow(row, was.row) : !was.row && !now.row;
}
