// Text as the eye groups it. Markup cannot tell `<b>Niger</b>ia` from a name with a badge after it; positions can.
import { isOwnUi } from '../dom/own-ui';
import { flatChildren, flatParent } from '../dom/tree';

export interface Piece {
  text: string;
  /** Holds the start of the text. */
  element: Element;
  box: DOMRect;
}

const TOUCHING_PX = 2;
const ICON_FONT = /icon|material symbols/i;

/** The runs of visible text under `root`, without the subtrees that `skip` picks. */
export function piecesOf(root: Element, skip?: (element: Element) => boolean): Piece[] {
  const pieces: Piece[] = [];
  const range = new Range();
  let last: { piece: Piece; end: DOMRect; size: string } | undefined;

  const add = (node: Text, element: Element, { fontSize }: CSSStyleDeclaration) => {
    range.selectNode(node);
    const boxes = [...range.getClientRects()];
    const [start, end] = [boxes[0], boxes.at(-1)];
    if (!start || !end) return;
    const piece = last?.size === fontSize && touch(last.end, start) ? last.piece : { text: '', element, box: start };
    if (piece !== last?.piece) pieces.push(piece);
    piece.text += node.data;
    last = { piece, end, size: fontSize };
  };
  const visit = (element: Element) => {
    const style = getComputedStyle(element);
    if (style.display === 'none' || isOwnUi(element)) return;
    if (element !== root && (skip?.(element) || isClippedAway(element, style))) return;
    for (const child of flatChildren(element)) {
      if (child instanceof Element) visit(child);
      else if (child instanceof Text && style.visibility === 'visible' && !ICON_FONT.test(style.fontFamily)) {
        add(child, element instanceof HTMLSlotElement ? (flatParent(element) ?? element) : element, style);
      }
    }
  };
  visit(root);

  for (const piece of pieces) piece.text = piece.text.replace(/[\s\u200b]+/g, ' ').trim();
  return pieces.filter(({ text }) => text);
}

/** With a newline between pieces. */
export function textOf(root: Element): string {
  return piecesOf(root)
    .map(({ text }) => text)
    .join('\n');
}

function touch(before: DOMRect, after: DOMRect): boolean {
  const gap = Math.max(after.left - before.right, before.left - after.right);
  const sharedHeight = Math.min(before.bottom, after.bottom) - Math.max(before.top, after.top);
  return gap < TOUCHING_PX && sharedHeight > before.height / 2;
}

/** Text for screen readers alone. */
function isClippedAway(element: Element, { overflow, display }: CSSStyleDeclaration): boolean {
  if (overflow === 'visible' || display === 'inline' || display === 'contents') return false;
  return element.clientWidth <= 1 || element.clientHeight <= 1;
}
