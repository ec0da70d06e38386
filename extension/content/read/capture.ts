import { maskSecrets } from '#shared/policy/mask';
import { mark, withoutMarks } from '#shared/snapshot/marks';
import { inOnePass } from '../dom/pass';
import { nodeIdOf } from '../dom/registry';
import { isInline, isSeen, type Sight, showsChild, sightOf, sightWithin } from '../dom/sight';
import { drawsText, OPAQUE } from '../dom/text';
import { flatChildren, isElement, isText } from '../dom/tree';
import { editorText, isEditor } from './editors';
import { attributesOf, kindOf, languageOf } from './meaning';
import { exactText, FRAME, makePart, type Part, type Piece, VERBATIM } from './parts';
import { fieldPart } from './values';

export interface Capture {
  root: Part;
  /** Closed sections, and text that its box cuts off. */
  collapsed: number;
  canvases: number;
  /** Lists and grids that say they have more items than they draw. */
  partlyDrawn: number;
  editors: number;
  inexactEditors: number;
  /** How many elements were read, if time ran out. */
  stoppedAfter?: number;
}

/** The page is frozen meanwhile, and the worker would soon take it to be hung. */
const TIME_ALLOWED_MS = 10_000;
/** Plain wrappers deeper than the first are dropped, and all elements deeper than the second; their text never is. */
const WRAPPER_DEPTH = 60;
const GREATEST_DEPTH = 160;
/** A smaller frame or canvas is a tracker or an icon. */
const SMALLEST_PX = 24;

/** A plain copy of what is drawn in `top`, with shadow roots in place and secrets masked. */
export function capture(top: Element, secrets: string[]): Capture {
  const root = makePart('div', [], true);
  const found: Capture = {
    root,
    collapsed: 0,
    canvases: 0,
    partlyDrawn: 0,
    editors: 0,
    inexactEditors: 0,
  };
  const clippers = new Set<Element>();
  const deadline = performance.now() + TIME_ALLOWED_MS;
  let elements = 0;

  /** Every kind of line break becomes the one that escaping looks for. */
  const clean = (text: string) => {
    const plain = withoutMarks(text).replace(/\r\n?|[\v\f\u0085\u2028\u2029]/g, '\n');
    return secrets.length > 0 ? maskSecrets(plain, secrets) : plain;
  };

  function textPiece(text: string, spacing: string): Piece {
    if (spacing === 'collapse') return clean(text).replace(/\s+/g, ' ').replaceAll('\u00ad', '');
    return makePart(VERBATIM, [spacing === 'preserve-breaks' ? clean(text).replace(/ *\n */g, '\n') : clean(text)]);
  }

  function addChildren(element: Element, sight: Sight, into: Piece[], depth: number): void {
    let spacing: string | false | undefined;
    for (const child of flatChildren(element)) {
      if (found.stoppedAfter) return;
      if (!showsChild(element, child)) continue;
      if (isElement(child)) add(child, sightWithin(child, sight), into, depth);
      else if (isText(child)) {
        spacing ??= drawsText(sight) && sight.style.getPropertyValue('white-space-collapse');
        if (spacing) into.push(textPiece(child.data, spacing));
        else if (sight.clippedBy && !sight.faint && child.data.trim()) clippers.add(sight.clippedBy);
      }
    }
  }

  function add(element: Element, sight: Sight | undefined, into: Piece[], depth: number): void {
    if (++elements % 1000 === 0 && performance.now() > deadline) found.stoppedAfter = elements;
    if (!sight) return;
    // A child can be visible when its parent is not; the parent's attributes then stay out.
    if (!isSeen(sight)) return OPAQUE.has(element.localName) ? undefined : addChildren(element, sight, into, depth);
    const part: Part = {
      tag: element.localName,
      kind: kindOf(element, sight),
      block: !isInline(sight) && sight.display !== 'math',
      attributes: attributesOf(element, clean),
      children: [],
    };
    const special = specialPart(element, part);
    if (special) return void into.push(...special);
    if (depth > GREATEST_DEPTH || (depth > WRAPPER_DEPTH && (part.kind === 'div' || part.kind === 'span'))) {
      const edge = part.block ? [makePart('#break', [], true)] : [];
      into.push(...edge);
      addChildren(element, sight, into, depth);
      return void into.push(...edge);
    }
    addChildren(element, sight, part.children, depth + 1);
    if (secrets.length > 0) maskSplitSecrets(part, secrets);
    if (part.kind === 'pre') part.attributes.language = languageOf(element);
    if (part.tag === 'details' && !element.hasAttribute('open')) found.collapsed++;
    if (drawsOnlySome(element, part)) found.partlyDrawn++;
    // Boxes set side by side need no space in the markup to be seen apart.
    const gap =
      sight.display.startsWith('inline-') &&
      element.childElementCount + part.children.length > 0 &&
      element.nextSibling?.nodeType === Node.ELEMENT_NODE;
    into.push(part);
    if (gap) into.push(' ');
  }

  /** What stands for an element whose children are not its content. */
  function specialPart(element: Element, part: Part): Piece[] | undefined {
    if (isEditor(element)) {
      const { text, language = '', exact } = editorText(element);
      found.editors++;
      if (!exact) found.inexactEditors++;
      const code = makePart('pre', [makePart(VERBATIM, [clean(text)])], true);
      return [{ ...code, attributes: { exact: '', language: /^[\w+#-]{1,20}$/.test(language) ? language : '' } }];
    }
    const field = fieldPart(element, part, clean);
    if (field) return [' ', field, ' '];
    if (part.tag === 'svg' && !element.querySelector('text, foreignObject'))
      return part.attributes['aria-label'] ? [part] : [];
    if (!OPAQUE.has(part.tag)) return undefined;
    const { width, height } = element.getBoundingClientRect();
    if (Math.min(width, height) < SMALLEST_PX) return [];
    if (part.tag === 'canvas') found.canvases++;
    if (part.tag !== 'iframe' && part.tag !== 'frame') return [part];
    const node = nodeIdOf(element);
    return [{ ...part, kind: FRAME, block: true, attributes: { ...part.attributes, node }, children: [mark(node)] }];
  }

  inOnePass(() => add(top, sightOf(top), root.children, 0));
  const [only] = root.children;
  if (root.children.length === 1 && typeof only === 'object') found.root = only;
  found.collapsed += clippers.size;
  return found;
}

/** Highlighting can split a secret, which no one piece of text then gives away. */
function maskSplitSecrets(part: Part, secrets: string[]): void {
  if (part.children.length < 2 || part.children.some((child) => typeof child !== 'string' && child.block)) return;
  const text = exactText(part);
  const masked = maskSecrets(text, secrets);
  if (masked !== text) part.children = [makePart(VERBATIM, [masked])];
}

function drawsOnlySome(element: Element, { attributes, children }: Part): boolean {
  if (attributes['aria-rowcount']) {
    const claimed = Number(attributes['aria-rowcount']);
    return claimed < 0 || claimed > element.querySelectorAll('tr, [role=row]').length + 1;
  }
  const first = children.find((child) => typeof child !== 'string');
  return Number(first?.attributes['aria-setsize']) > children.length;
}
