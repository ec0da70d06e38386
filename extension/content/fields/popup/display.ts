// What a closed select or tag input shows of its value.
import { flatContains } from '../../dom/tree';
import { BUTTON, descendants, fieldsIn, hintsOf, isEditingHost, isTextBox, leavesOnClick, lineage } from '../elements';
import { type Piece, piecesOf } from '../pieces';

/** One of the chosen values, with what takes it out. */
export interface Chip {
  label: string;
  remover?: Element;
}

const DEEPEST_NESTING = 7;
const CROSS = /^[x×✕✖⨯╳]$/i;
const REMOVES = /remove|delete|close|dismiss|cancel|deselect|(tag|token|chip)[-_]*icon/i;

/** All that belongs to the field alone: its largest ancestor with no other field in it. */
export function boxOf(field: Element): Element {
  const isOther = (other: Element) =>
    other !== field &&
    !flatContains(other, field) &&
    !flatContains(field, other) &&
    !other.matches(
      '[role=listbox], [role=listbox] *, [role=option], [tabindex="-1"], input ~ button, :has(input) ~ button',
    );
  const isShared = (outer: Element) =>
    outer.matches('form, main, fieldset, dialog, tr, [role=dialog]') ||
    fieldsIn(outer).some((other) => isOther(other) && !liesOutside(other, outer));
  const line = lineage(field, DEEPEST_NESTING);
  const shared = line.findIndex((outer) => outer !== field && isShared(outer));
  return line.at(shared < 0 ? -1 : shared - 1) ?? field;
}

/** The outline drawn around the field and its value. */
export function frameOf(field: Element): Element {
  const line = lineage(field);
  const box = boxOf(field);
  const own = line.slice(isTextBox(field) || isEditingHost(field) ? 1 : 0, line.indexOf(box) + 1);
  const isOutlined = (outer: Element) => {
    const { borderBottomWidth, boxShadow } = getComputedStyle(outer);
    return Number.parseFloat(borderBottomWidth) > 0 || boxShadow !== 'none';
  };
  return own.find(isOutlined) ?? own.findLast((outer) => !outer.querySelector('label')) ?? own[0] ?? field;
}

function liesOutside(element: Element, outer: Element): boolean {
  const [inner, frame] = [element.getBoundingClientRect(), outer.getBoundingClientRect()];
  return frame.height > 0 && (inner.top >= frame.bottom - 1 || inner.bottom <= frame.top + 1);
}

function valuePieces(root: Element, field: Element): Piece[] {
  const isNoValue = (element: Element) => {
    if (element === field) return isEditingHost(field);
    if (flatContains(element, field)) return false;
    const { position, opacity } = getComputedStyle(element);
    const isPopup =
      /absolute|fixed/.test(position) &&
      (liesOutside(element, root) || element.matches('[role=listbox], :has([role=listbox])'));
    const isPrompt =
      /(^|[\s_-])placeholder(\s|$)|default text/i.test(element.getAttribute('class') ?? '') &&
      !element.matches('[class*=selected-item]:not(.is-transparent)');
    return (
      isPopup ||
      isPrompt ||
      opacity === '0' ||
      element.matches('label, legend, [role=alert], [role=status], [role=log], [id$=-placeholder]')
    );
  };
  const { left, right } = root.getBoundingClientRect();
  const isInView = ({ box }: Piece) => right === left || (box.right > left && box.left < right);
  return piecesOf(root, isNoValue)
    .filter(
      (piece) => isInView(piece) && !(CROSS.test(piece.text) && (piece.text !== 'X' || piece.element.matches(BUTTON))),
    )
    .map((piece) => ({ ...piece, text: piece.text.replace(/^[×✕✖]\s*|\s*[×✕✖▾▼▲⌄]$/g, '') }))
    .filter(({ text }) => /[^\s,]/.test(text));
}

export function typedIn(field: Element): string {
  if (isTextBox(field)) return field.value;
  return isEditingHost(field) ? field.textContent.replace(/\u200b/g, '').trim() : '';
}

/** The pieces of text that stand for the value, without what has only been typed. */
export function displayed(field: Element): string[] {
  const frame = frameOf(field);
  for (const outer of lineage(field)) {
    const pieces = outer === field && (isTextBox(field) || isEditingHost(field)) ? [] : valuePieces(outer, field);
    if (pieces.length > 0) return pieces.map(({ text }) => text);
    if (outer === frame) break;
  }
  return [];
}

export function shownValue(field: Element): string {
  return typedIn(field) || displayed(field).join('\n');
}

/** The chosen values of a multi-select. Without buttons to remove them, they are the pieces of its text. */
export function chipsOf(field: Element): Chip[] {
  const chips = removableChips(field);
  return chips.length > 0 ? chips : displayed(field).map((label) => ({ label }));
}

export function removableChips(field: Element): Chip[] {
  const box = boxOf(field);
  const pieces = valuePieces(box, field);
  const piecesIn = (element: Element) => pieces.filter((piece) => flatContains(element, piece.element));
  const removerByChip = new Map<Element, Element>();
  for (const remover of descendants(box).filter((element) => mayRemove(element, piecesIn(element).length > 0))) {
    const chip = lineage(remover).find((outer) => outer === box || piecesIn(outer).length > 0);
    // The innermost is kept, since a click on it reaches the others too.
    if (chip && !flatContains(chip, field) && !chip.querySelector('input:not([type=hidden])'))
      removerByChip.set(chip, remover);
  }
  const chips = [...removerByChip.keys()];
  return [...removerByChip]
    .filter(([chip]) => !chips.some((other) => other !== chip && flatContains(chip, other)))
    .map(([chip, remover]) => ({
      label: piecesIn(chip)
        .map(({ text }) => text)
        .join('\n'),
      remover,
    }));
}

function mayRemove(element: Element, hasText: boolean): boolean {
  const hints = hintsOf(element);
  if (/clear|arrow|indicator|toggle/i.test(hints) || element.matches('[aria-haspopup], [aria-expanded]')) return false;
  if (hasText)
    return (
      element.matches(BUTTON) &&
      !leavesOnClick(element) &&
      /remove|delete|tag|chip/i.test(hints) &&
      !/\badd\b/i.test(hints)
    );
  return (
    element.matches(BUTTON) ||
    REMOVES.test(hints) ||
    (element.childElementCount === 0 && CROSS.test(element.textContent.trim()))
  );
}

/** The button that empties a select. */
export function clearButtonOf(field: Element): Element | undefined {
  return descendants(boxOf(field)).findLast(
    (element) =>
      /clear(?!able|fix)|remove|deselect/i.test(hintsOf(element)) &&
      !flatContains(element, field) &&
      !leavesOnClick(element),
  );
}
