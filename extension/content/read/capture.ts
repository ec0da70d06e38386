import { maskSecrets } from '#shared/policy/mask';
import { mark, withoutMarks } from '#shared/snapshot/marks';
import { isEditor } from '../dom/editors';
import { fileNote } from '../dom/file-note';
import { generatedProse } from '../dom/generated-prose';
import { mathText } from '../dom/math';
import { inOnePass } from '../dom/pass';
import { nodeIdOf } from '../dom/registry';
import { isInline, isSeen, type Sight, sightOf, sightWithin, unclipped } from '../dom/visibility';
import { OPAQUE, readableChildren, TABLE } from '../dom/children';
import { drawingLabel, hasReadableParts, isUnlabelledDrawing, markLabel } from '../dom/drawings';
import { headingsTableOver, rowsTableUnder } from '../dom/grid';
import { drawsText } from '../dom/text';
import { builtIn, flatParent, isElement, isText, matchesCss } from '../dom/tree';
import { editorText } from './editors';
import { Gaps } from './gaps';
import { attributesOf, isCodeBlock, kindOf, languageOf } from './meaning';
import { exactText, FRAME, makePart, type Part, type Piece, VERBATIM } from './parts';
import { fieldPart } from './values';

export interface Capture {
  root: Part;
  notes: string[];
  hasEditors: boolean;
}

/** The page is frozen meanwhile, and the worker would soon take it to be hung. */
const TIME_ALLOWED_MS = 10_000;
/** Plain wrappers deeper than the first are dropped, and all elements deeper than the second; their text never is. */
const WRAPPER_DEPTH = 60;
const GREATEST_DEPTH = 160;
/** A smaller frame or canvas is a tracker or an icon. */
const SMALLEST_PX = 24;
const FRAMES = new Set(['iframe', 'frame', 'object']);

/** A plain copy of what is drawn in some nodes that lie side by side, with shadow roots in place and secrets masked. */
export function capture(nodes: Node[], secrets: string[]): Capture {
  const note = nodes[0] === document.body && fileNote();
  if (note) return { root: makePart('#all', [], true), notes: [note], hasEditors: false };
  const copier = new Copier(nodes, secrets);
  const pieces = inOnePass(() => copier.copy());
  const [only] = pieces;
  const root = pieces.length === 1 && typeof only === 'object' ? only : makePart('#all', pieces, true);
  return { root, notes: copier.gaps.notes(), hasEditors: copier.hasEditors };
}

function holdsHeadings(element: Element): boolean {
  return matchesCss(element, 'th, [role=columnheader]') && element.getBoundingClientRect().height > 2;
}

class Copier {
  readonly gaps = new Gaps();
  hasEditors = false;
  readonly #nodes: Node[];
  readonly #secrets: string[];
  readonly #deadline = performance.now() + TIME_ALLOWED_MS;
  #elements = 0;

  constructor(nodes: Node[], secrets: string[]) {
    this.#nodes = nodes;
    this.#secrets = secrets;
  }

  copy(): Piece[] {
    const pieces: Piece[] = [];
    for (const node of this.#nodes) {
      const sight = sightOf(isElement(node) ? node : (flatParent(node) ?? document.documentElement));
      if (sight && isElement(node)) this.#addElement(node, sight, pieces, 0);
      else if (sight && isText(node)) this.#addText(node, sight, pieces);
    }
    return pieces;
  }

  /** Every kind of line break becomes the one that escaping looks for. */
  readonly #clean = (text: string): string => {
    const plain = withoutMarks(text).replace(/\r\n?|[\v\f\u0085\u2028\u2029]/g, '\n');
    return this.#secrets.length > 0 ? maskSecrets(plain, this.#secrets) : plain;
  };

  #addChildren(element: Element, sight: Sight, into: Piece[], depth: number): void {
    const generated = isSeen(sight) ? generatedProse(element) : undefined;
    if (generated?.before) into.push(this.#clean(generated.before));
    for (const child of readableChildren(element, sight)) {
      if (this.gaps.stoppedAfter) return;
      if (isText(child)) this.#addText(child, sight, into);
      const own = isElement(child) && sightWithin(child, sight);
      // A grid's headings lie in a box that clips them, and that follows the rows when those are scrolled.
      if (own) this.#addElement(child, own.clippedBy && holdsHeadings(child) ? unclipped(own) : own, into, depth);
    }
    if (generated?.after) into.push(this.#clean(generated.after));
  }

  #addText({ data }: Text, sight: Sight, into: Piece[]): void {
    if (!drawsText(sight)) {
      if (sight.clippedBy && !sight.faint && data.trim()) this.gaps.collapsed.add(sight.clippedBy);
      return;
    }
    const text = this.#clean(data);
    const spacing = /\s\s|[^\S ]|^ | $/.test(text) ? sight.style.getPropertyValue('white-space-collapse') : 'collapse';
    if (spacing === 'collapse') into.push(text.replace(/\s+/g, ' ').replace(/[\u00ad\u200b]/g, ''));
    else
      into.push(
        makePart(VERBATIM, [spacing === 'preserve-breaks' ? text.replace(/ +/g, ' ').replace(/ ?\n ?/g, '\n') : text]),
      );
  }

  #addElement(element: Element, sight: Sight, into: Piece[], depth: number): void {
    const number = ++this.#elements;
    if (number % 1000 === 0 && performance.now() > this.#deadline) this.gaps.stoppedAfter = number;
    if (!isSeen(sight)) {
      // A child can be visible when its parent is not; the parent's attributes then stay out.
      if (!OPAQUE.has(element.localName)) this.#addChildren(element, sight, into, depth);
      return;
    }
    const part: Part = {
      tag: builtIn(element, 'localName'),
      kind: kindOf(element),
      block: !isInline(sight) && sight.display !== 'math',
      attributes: attributesOf(element, this.#clean),
      children: [],
    };
    const standIn = this.#standInFor(element, part);
    // Headings that have a table of their own are read with their rows.
    const headings = part.kind === 'table' && headingsTableOver(element);
    const headingsSight = headings && sightOf(headings);
    if (headingsSight) this.#addChildren(headings, unclipped(headingsSight), part.children, depth + 1);
    if (standIn) into.push(...standIn);
    else if (depth > (part.kind === 'div' || part.kind === 'span' ? WRAPPER_DEPTH : GREATEST_DEPTH)) {
      const edge = part.block ? [makePart('#break', [], true)] : [];
      into.push(...edge);
      this.#addChildren(element, sight, into, depth);
      into.push(...edge);
    } else {
      this.#addChildren(element, sight, part.children, depth + 1);
      this.#maskSplitSecrets(part);
      if (isCodeBlock(part, sight)) part.kind = 'pre';
      if (part.kind === 'pre') part.attributes.language = languageOf(element);
      this.gaps.inspect(element, sight, part, this.#elements - number);
      into.push(part);
      // Boxes set side by side need no space in the markup to be seen apart.
      if (sight.display.startsWith('inline-') && element.nextSibling && isElement(element.nextSibling)) into.push(' ');
    }
  }

  /** What stands for an element whose children are not its content. */
  #standInFor(element: Element, part: Part): Piece[] | undefined {
    if (part.tag === 'table' && rowsTableUnder(element)) return [];
    if (isEditor(element)) {
      const { text, language, exact } = editorText(element);
      this.hasEditors = true;
      this.gaps.undrawnCode ||= !exact;
      const code = makePart('pre', [makePart(VERBATIM, [this.#clean(text)])], true);
      return [{ ...code, attributes: { exact: '', language } }];
    }
    const field = fieldPart(element, part, this.#clean, this.#nodes[0] === element);
    if (field) return [' ', field, ' '];
    if (part.tag === 'math' && !part.attributes.tex) return [{ ...part, children: [this.#clean(mathText(element))] }];
    const figure = markLabel(element);
    if (figure) return [makePart('div', [this.#clean(figure)], true)];
    if (part.tag === 'svg' && !hasReadableParts(element)) {
      const isLabelled = part.attributes['aria-label'] || part.attributes.role === 'img';
      const label = isLabelled && this.#clean(drawingLabel(element));
      if (!label && isUnlabelledDrawing(element)) this.gaps.drawings++;
      return label ? [{ ...part, attributes: { ...part.attributes, 'aria-label': label } }] : [];
    }
    if (!OPAQUE.has(part.tag)) return undefined;
    const { width, height } = element.getBoundingClientRect();
    if (Math.min(width, height) < SMALLEST_PX) return [];
    if (part.tag === 'canvas' && element.querySelector(TABLE)) return undefined;
    if (part.tag === 'canvas') this.gaps.drawings++;
    if (!FRAMES.has(part.tag)) return [part];
    const node = nodeIdOf(element);
    return [{ ...part, kind: FRAME, block: true, attributes: { ...part.attributes, node }, children: [mark(node)] }];
  }

  /** Highlighting can split a secret, which no one piece of text then gives away. */
  #maskSplitSecrets(part: Part): void {
    if (this.#secrets.length === 0 || part.children.length < 2) return;
    if (part.children.some((child) => typeof child !== 'string' && child.block)) return;
    const text = exactText(part);
    const masked = maskSecrets(text, this.#secrets);
    if (masked !== text) part.children = [makePart(VERBATIM, [masked])];
  }
}
