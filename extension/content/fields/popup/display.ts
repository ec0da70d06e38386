// What a closed select or tag input shows of its value.
import { centreOf } from '../../act/synthetic';
import { flatContains, matchesCss } from '../../dom/tree';
import { isEditingHost, isTextBox } from '../../dom/field-kinds';
import { BUTTON, fieldsIn, hasSize, lineage } from '../elements';
import { type Piece, piecesOf } from '../pieces';

const DEEPEST_NESTING = 7;
export const CROSS = /^[x×✕✖⨯╳]$/i;
/** A field's own list, and the buttons that open or clear it. */
const ATTENDANT =
  '[role=listbox], [role=listbox] *, [role=option], [tabindex="-1"], input ~ button, :has(input) ~ button';

/** All that belongs to the field alone: its largest ancestor with no other field in it. */
export function boxOf(field: Element): Element {
  const isOther = (other: Element) =>
    !flatContains(other, field) && !flatContains(field, other) && !matchesCss(other, ATTENDANT);
  const isShared = (outer: Element) =>
    matchesCss(outer, 'form, main, fieldset, dialog, tr, [role=dialog]') ||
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
  return own.find(isOutlined) ?? own.findLast((outer) => !outer.querySelector('label')) ?? own[0] ?? field;
}

function isOutlined(element: Element): boolean {
  const { borderBottomWidth, boxShadow } = getComputedStyle(element);
  return Number.parseFloat(borderBottomWidth) > 0 || boxShadow !== 'none';
}

/** Whether `part` is drawn inside the field, as opposed to beside it. */
export function liesInside(part: Element, field: Element): boolean {
  const frame = isOutlined(field) ? field : frameOf(field);
  if (!hasSize(part)) return flatContains(frame, part);
  const { x, y } = centreOf(part);
  const { left, right, top, bottom } = frame.getBoundingClientRect();
  return x >= left && x <= right && y >= top && y <= bottom;
}

function liesOutside(element: Element, outer: Element): boolean {
  const [inner, frame] = [element.getBoundingClientRect(), outer.getBoundingClientRect()];
  return frame.height > 0 && (inner.top >= frame.bottom - 1 || inner.bottom <= frame.top + 1);
}

export function valuePieces(root: Element, field: Element): Piece[] {
  const isNoValue = (element: Element) => {
    if (element === field) return isEditingHost(field);
    if (flatContains(element, field)) return false;
    const { position, opacity } = getComputedStyle(element);
    const isPopup =
      /absolute|fixed/.test(position) &&
      (liesOutside(element, root) || matchesCss(element, '[role=listbox], :has([role=listbox])'));
    return isPopup || opacity === '0' || matchesCss(element, 'label, legend, [role=alert], [role=status], [role=log]');
  };
  const { left, right } = root.getBoundingClientRect();
  const isInView = ({ box }: Piece) => right === left || (box.right > left && box.left < right);
  const isCross = ({ text, element }: Piece) => CROSS.test(text) && (text !== 'X' || matchesCss(element, BUTTON));
  return piecesOf(root, isNoValue)
    .filter((piece) => isInView(piece) && !isCross(piece) && !matchesCss(piece.element, 'label'))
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
