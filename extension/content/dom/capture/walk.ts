// One walk over the flat tree, with a stack of its own, so that no depth of nesting can overflow the real one.
import { joinCells } from '#shared/snapshot/cells';
import type { Block, Region } from '#shared/snapshot/tree';
import { weakRole } from '../clickable';
import { isOffered } from '../controls';
import { toControl } from '../describe';
import { isDrawn } from '../drawn';
import { labelsOf } from '../labels';
import { isOverModal } from '../modal';
import { nodeIdOf } from '../registry';
import { ariaRole, declaredRole, isDeclaredControl } from '../roles';
import { isInline, isSeen, type Sight, showsChild, sightWithin } from '../sight';
import { drawsText, OPAQUE } from '../text';
import { flatChildren, isElement, isText } from '../tree';
import type { Context } from './context';
import { inputBehind, namesItsControl, writeControl, writeEmbedded } from './leaves';
import { cardsIn, isRow, namesColumns, newRegion, regionRole, repeatsIn, scrollNote, undrawnNote } from './regions';
import { newLine, placed, Writer } from './writer';

const MAX_ELEMENTS = 500_000;
const MAX_CHARACTERS = 10_000_000;
const MAX_REGION_DEPTH = 24;
const NESTED_CONTROLS = 'a[href], button, input, select, textarea, [role], [contenteditable]';

interface Level {
  children: Node[];
  next: number;
  context: Context;
  /** Run last first, when the children are done. */
  endings: (() => void)[];
}

export class Walk {
  size = 0;
  #characters = 0;
  #regionDepth = 0;
  readonly #levels: Level[] = [];
  readonly #notedClips = new Set<Element>();
  readonly #writer: Writer;
  readonly #root: Region;
  readonly #modal: Element | undefined;
  readonly #addresses: boolean;

  constructor(root: Region, modal: Element | undefined, addresses: boolean) {
    this.#writer = new Writer(root.children);
    this.#root = root;
    this.#modal = modal;
    this.#addresses = addresses;
  }

  run(element: Element, sight: Sight, outer: Context): void {
    this.#enter(element, sight, outer);
    for (let level = this.#levels.at(-1); level; level = this.#levels.at(-1)) {
      const { context } = level;
      const node = this.#root.note ? undefined : level.children[level.next++];
      if (!node) {
        for (const end of this.#levels.pop()?.endings.reverse() ?? []) end();
      } else if (isText(node)) this.#text(node.data, context);
      else if (isElement(node)) this.#visit(node, context);
    }
    this.#writer.endLine();
  }

  #text(data: string, context: Context): void {
    if (context.muted) return;
    const blank = !/\S/.test(data);
    if (blank && context.kind !== 'code') return this.#writer.space();
    if (!drawsText(context.sight)) return this.#noteClipped(context);
    const text = data.slice(0, MAX_CHARACTERS - this.#characters);
    this.#characters += text.length;
    if (text.length < data.length) this.#stop(`${MAX_CHARACTERS} characters`);
    const keepsBreaks = text.includes('\n') && context.sight.style.whiteSpaceCollapse !== 'collapse';
    if (!keepsBreaks) return this.#writer.text(text, context);
    for (const [index, line] of text.split('\n').entries()) {
      if (index > 0) this.#writer.endLine();
      this.#writer.text(line, context);
    }
  }

  #stop(limit: string): void {
    this.#root.note = `only the first ${limit} were read; scope a later part with css=`;
  }

  #noteClipped(context: Context): void {
    const { clippedBy, visible, faint } = context.sight;
    if (!clippedBy || !visible || faint || this.#notedClips.has(clippedBy)) return;
    this.#notedClips.add(clippedBy);
    if (clippedBy.clientHeight < 8 || clippedBy.clientWidth < 8) return;
    this.#writer.add(placed(newRegion(clippedBy, 'clipped', 'more is out of sight'), context));
  }

  #visit(element: Element, outer: Context): void {
    if (++this.size > MAX_ELEMENTS) return this.#stop(`${MAX_ELEMENTS} elements`);
    if (element.localName === 'br') return outer.muted ? undefined : this.#writer.endLine();
    if (!this.#modal && element.hasAttribute('inert')) return;
    const sight = sightWithin(element, outer.sight);
    if (sight) this.#enter(element, sight, outer);
    else if (isLoneFileInput(element) && isSeen(outer.sight)) this.#writer.control(toControl(element, 'file'), outer);
  }

  #enter(element: Element, sight: Sight, outer: Context): void {
    const writer = this.#writer;
    const aria = ariaRole(element);
    const context: Context = {
      ...outer,
      element,
      sight,
      cursor: sight.style.cursor,
      cells: undefined,
    };
    const endings: Level['endings'] = [];
    if (outer.cells) {
      const cell: Block[] = [];
      outer.cells.push(cell);
      endings.push(writer.divert(cell));
    }
    if (outer.repeats?.isMember(element)) context.nth = ++outer.repeats.count;
    if (outer.behind && this.#isInFront(element, sight, aria, outer)) context.behind = false;
    this.#layOut(context, aria, endings);
    const weak = () =>
      outer.inControl ? undefined : weakRole(element, isDeclaredControl, context.cursor, outer.cursor);
    const role = declaredRole(element) ?? weak();
    const row = !outer.muted && isRow(element, aria);
    let descends = true;
    if (row) this.#row(context, role, endings);
    else if (role) descends = this.#control(context, role);
    else if (writeEmbedded(writer, element, aria, context)) descends = false;
    else if (element instanceof HTMLLabelElement) this.#label(element, context);
    else if (element.localName === 'svg') descends = !!element.querySelector('text, a, foreignObject, [role]');
    else if (!isInline(sight) || aria) this.#regions(context, aria, endings);
    const children = descends && !OPAQUE.has(element.localName) ? flatChildren(element) : [];
    const hidesSome = element.localName === 'details' || element.hasAttribute('hidden');
    this.#levels.push({
      children: hidesSome ? children.filter((child) => showsChild(element, child)) : children,
      next: 0,
      context,
      endings,
    });
  }

  #isInFront(element: Element, sight: Sight, aria: string | undefined, outer: Context): boolean {
    if (element === this.#modal) return true;
    if (!this.#modal || !sight.floats || outer.inControl) return false;
    return aria === 'alert' || aria === 'status' || isOverModal(element, this.#modal);
  }

  /** Breaks and spaces around the element, and the kind of line that its text makes. */
  #layOut(context: Context, aria: string | undefined, endings: Level['endings']): void {
    const { element, sight } = context;
    const writer = this.#writer;
    const tag = element.localName;
    const level = /^h[1-6]$/.test(tag) ? Number(tag[1]) : aria === 'heading' ? Number(element.ariaLevel) || 2 : 0;
    const kind = level ? 'heading' : aria === 'alert' ? 'alert' : tag === 'pre' ? 'code' : undefined;
    if (kind && context.kind !== 'alert') Object.assign(context, { kind, level: Math.min(level, 6) });
    // Text for screen readers is taken out of the flow, in the middle of a line that goes on.
    if (sight.faint && sight.floats) return;
    if (!kind && (isInline(sight) || (context.kind === 'heading' && !context.cells) || context.muted)) {
      if (sight.display !== 'inline' || (writer.endsInWord && isSetOff(element, sight))) writer.space();
      if (sight.display !== 'inline' && sight.display !== 'contents') endings.push(() => writer.space());
      return;
    }
    writer.endLine();
    endings.push(() => writer.endLine());
    context.block = element;
    if (context.view === 'partly' || sight.floats) context.view = placeInView(element, context.view);
    if (tag === 'li' || aria === 'listitem') {
      writer.bullet(++context.listDepth);
      endings.push(() => writer.bullet());
    }
  }

  #control(context: Context, role: string): boolean {
    const { element, sight } = context;
    const standsAtLabel = !sight.visible && labelsOf(element).some(isDrawn);
    if (!isOffered(element, sight) || standsAtLabel) {
      this.#noteClipped(context);
      return !!element.firstElementChild;
    }
    const showsText = writeControl(this.#writer, element, role, context, this.#addresses);
    context.inControl = true;
    context.muted ||= !showsText;
    if (showsText) return true;
    return !!element.firstElementChild && role !== 'textbox' && !!element.querySelector(NESTED_CONTROLS);
  }

  #label(label: HTMLLabelElement, context: Context): void {
    const input = inputBehind(label);
    if (input) this.#writer.control(toControl(input, declaredRole(input) ?? input.type), context);
    if (namesItsControl(label)) context.muted = context.inControl = true;
  }

  #row(context: Context, role: string | undefined, endings: Level['endings']): void {
    const { element } = context;
    const cells: Block[][] = [];
    const line = newLine(context);
    line.kind = namesColumns(element) ? 'columns' : 'row';
    const selected = element.getAttribute('aria-selected') === 'true';
    const own =
      (role || selected) && isSeen(context.sight)
        ? { id: nodeIdOf(element), role: role ?? 'row', name: '' }
        : undefined;
    context.cells = cells;
    context.inControl ||= !!role;
    endings.push(() => {
      for (const block of joinCells(line, cells, own && selected ? { ...own, flags: ['selected'] } : own))
        this.#writer.add(block);
    });
  }

  #regions(context: Context, aria: string | undefined, endings: Level['endings']): void {
    const { element, sight } = context;
    const declared = element === this.#modal ? 'dialog' : regionRole(element, aria);
    if (context.muted || (this.#regionDepth >= MAX_REGION_DEPTH && declared !== 'dialog')) return;
    const scroll = scrollNote(element, sight);
    const repeats = (declared && repeatsIn(declared)) || cardsIn(element);
    const role = declared ?? (repeats ? 'list' : scroll && 'scroller');
    if (!role) return;
    const children: Block[] = [];
    const place = placed<Region>({ id: '', role, children }, context);
    const resume = this.#writer.divert(children);
    this.#regionDepth++;
    Object.assign(context, { repeats, nth: undefined });
    endings.push(() => {
      resume();
      this.#regionDepth--;
      if (children.length === 0) return;
      const note = scroll ?? (repeats && undrawnNote(element, repeats));
      this.#writer.add({ ...place, ...newRegion(element, role, note), children });
    });
  }
}

/** Hidden, for a script to open. One with a drawn label is shown at that label. */
function isLoneFileInput(element: Element): boolean {
  return element instanceof HTMLInputElement && element.type === 'file' && !labelsOf(element).some(isDrawn);
}

/** Whether a margin, and not white space, parts an inline element from the word before it. */
function isSetOff(element: Element, { style }: Sight): boolean {
  const before = element.previousSibling;
  if (style.marginLeft !== '0px' || style.paddingLeft !== '0px') return true;
  return !!before && isElement(before) && getComputedStyle(before).marginRight !== '0px';
}

function placeInView(element: Element, outer: Context['view']): Context['view'] {
  const { top, bottom, height } = element.getBoundingClientRect();
  if (height === 0) return outer;
  if (top >= innerHeight) return 'out';
  // The root and the body may be scrolled away while what overflows them is in view.
  if (bottom <= 0) return element.scrollHeight > height + 2 ? 'partly' : 'out';
  return top >= 0 && bottom <= innerHeight && element.scrollHeight <= height + 2 ? 'in' : 'partly';
}
