// One walk over the flat tree, with a stack of its own, so that no depth of nesting can overflow the real one.
import type { Block, Region } from '#shared/snapshot/tree';
import type { PieceKeeper } from '../../model/piece-keeper';
import { readableChildren } from '../children';
import { portRole } from '../../quirks/diagram-ports';
import { weakRole } from '../clickable';
import { hiddenFileInput, isOffered } from '../controls';
import { toControl } from '../describe';
import { isDrawn } from '../drawn';
import { hasReadableParts } from '../drawings';
import { isEditor } from '../editors';
import { formattingIn } from '../formatting';
import { generatedProse } from '../generated-prose';
import { labelsOf } from '../labels';
import { isOverModal } from '../modal';
import { ariaRole, declaredRole, isDeclaredControl } from '../roles';
import { isInline, isSeen, type Sight, sightWithin } from '../visibility';
import { drawsText } from '../text';
import { isElement, isText } from '../tree';
import { sortNote } from '../state';
import { allowance } from './allowance';
import { anchorOf } from './anchors';
import type { Context, Ending, Level, Progress } from './context';
import { writeEmbedded } from './embedded';
import { layOut, writeText } from './layout';
import { writeControl, writeLabel } from './leaves';
import { cardsIn, newRegion, regionRole, repeatsIn, scrollNote, undrawnNote } from './regions';
import { isRow, openRow, wrapsCells } from './rows';
import { placed, Writer } from './writer';

const MAX_CHARACTERS = 10_000_000;
const MAX_REGION_DEPTH = 24;
const NESTED_CONTROLS = 'a[href], button, input, select, textarea, [role], [contenteditable]';

export interface WalkOptions {
  /** Links get their addresses. */
  addresses?: boolean;
  /** With it, parts that an earlier walk read are taken over where they still hold. */
  keeper?: PieceKeeper;
  onControl?: (element: Element, name: string) => void;
}

export class Walk implements Progress {
  elements = 0;
  characters = 0;
  hasStopped = false;
  readonly notedClips = new Set<Element>();
  readonly #allowsMore = allowance();
  readonly #levels: Level[] = [];
  readonly #writer: Writer;
  readonly #root: Region;
  readonly #modal: Element | undefined;
  readonly #options: WalkOptions;

  constructor(root: Region, modal: Element | undefined, options: WalkOptions) {
    this.#writer = new Writer(root.children, options.keeper);
    this.#root = root;
    this.#modal = modal;
    this.#options = options;
  }

  run(element: Element, sight: Sight, outer: Context): void {
    this.#enter(element, sight, outer);
    for (let level = this.#levels.at(-1); level; level = this.#levels.at(-1)) {
      this.#options.keeper?.advance(level, this.#writer, this);
      const node = this.hasStopped ? undefined : level.children[level.next++];
      if (!node) {
        this.#levels.pop();
        for (let end = level.endings.pop(); end; end = level.endings.pop()) end();
      } else if (isText(node)) this.#text(node.data, level.context);
      else if (isElement(node)) this.#visit(node, level.context);
    }
    this.#writer.endLine();
  }

  hasRoomFor({ elements, characters }: { elements: number; characters: number }): boolean {
    return this.#allowsMore(this.elements + elements - 1) && this.characters + characters <= MAX_CHARACTERS;
  }

  #text(data: string, context: Context): void {
    if (context.muted) return;
    if (context.kind !== 'code' && !/\S/.test(data)) return this.#writer.space();
    if (context.sight.concealsText === undefined && isSeen(context.sight))
      this.#options.keeper?.noteText(context.sight);
    if (!drawsText(context.sight)) return this.#noteClipped(context);
    const text = data.slice(0, MAX_CHARACTERS - this.characters);
    this.characters += text.length;
    if (text.length < data.length) this.#stop(`${MAX_CHARACTERS} characters`);
    writeText(this.#writer, text, context);
  }

  #stop(limit: string): void {
    this.hasStopped = true;
    this.#root.isPartial = true;
    this.#root.note = `only the first ${limit} were read; scope a later part with css=`;
  }

  #noteClipped(context: Context): void {
    const { clippedBy, visible, faint } = context.sight;
    if (!clippedBy || !visible || faint || this.notedClips.has(clippedBy)) return;
    this.notedClips.add(clippedBy);
    this.#options.keeper?.noteClip(clippedBy);
    if (clippedBy.clientHeight < 8 || clippedBy.clientWidth < 8) return;
    this.#writer.add(placed(newRegion(clippedBy, 'clipped', 'more is out of sight'), context));
  }

  #visit(element: Element, outer: Context): void {
    if (!this.#allowsMore(this.elements)) return this.#stop(`${this.elements} elements`);
    this.elements++;
    if (element.localName === 'br') return outer.muted ? undefined : this.#writer.endLine();
    if (!this.#modal && element.hasAttribute('inert')) return;
    const sight = sightWithin(element, outer.sight);
    this.#options.keeper?.noteElement(element, sight, outer.sight);
    if (sight) return this.#enter(element, sight, outer);
    const upload = isSeen(outer.sight) && hiddenFileInput(element);
    if (upload) this.#writer.control(toControl(upload, 'file'), outer);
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
      rowsHavePassed: false,
      inCell: outer.inCell || !!outer.cells,
      restyledAt: Math.max(outer.restyledAt, this.#options.keeper?.restyledAt(element) ?? 0),
    };
    const endings: Ending[] = [];
    if (outer.cells && wrapsCells(element, aria)) context.cells = outer.cells;
    else if (outer.cells) {
      const blocks: Block[] = [];
      outer.cells.push({ element, blocks });
      endings.push(writer.divert(blocks));
      const sorted = sortNote(element);
      if (sorted) endings.push(() => writer.text(sorted, context));
    }
    if (outer.repeats?.isMember(element)) {
      outer.repeats.count++;
      context.item = anchorOf(element);
    }
    if (outer.behind && this.#isInFront(context, aria)) context.behind = false;
    layOut(writer, context, outer, aria, endings);
    if (isEditor(element)) context.muted = context.inControl = true;
    const role =
      declaredRole(element) ??
      portRole(element, context.cursor, outer.cursor) ??
      (context.inControl ? undefined : weakRole(element, isDeclaredControl, context.cursor, outer.cursor));
    let descends = true;
    if (!outer.muted && (isRow(element, aria) || (sight.display === 'table-row' && !role))) {
      endings.push(openRow(writer, context, role));
      this.#options.keeper?.noteLine(context);
    } else if (role) descends = this.#control(context, role);
    else if (writeEmbedded(writer, element, aria, context)) descends = element.localName === 'canvas';
    else if (element instanceof HTMLLabelElement) writeLabel(writer, element, context);
    else if (element.localName === 'svg') descends = hasReadableParts(element);
    else if (!isInline(sight) || aria || element === this.#modal) this.#openRegion(context, aria, endings);
    const children = descends ? readableChildren(element, sight) : [];
    const generated = descends && !context.muted && isSeen(sight) ? generatedProse(element) : undefined;
    if (generated) {
      writer.text(generated.before, context);
      endings.push(() => writer.text(generated.after, context));
    }
    if (children.length === 0 && endings.length === 0) return;
    this.#levels.push({
      children,
      next: 0,
      context,
      endings,
      depth: this.#levels.length,
      elementsBefore: this.elements,
    });
  }

  #isInFront({ element, sight, inControl }: Context, aria: string | undefined): boolean {
    if (element === this.#modal) return true;
    if (!this.#modal || !sight.floats || inControl) return false;
    return aria === 'alert' || aria === 'status' || isOverModal(element, this.#modal);
  }

  /** Tells whether there is more to read inside the control. */
  #control(context: Context, role: string): boolean {
    const { element, sight } = context;
    const standsAtLabel = !sight.visible && labelsOf(element).some(isDrawn);
    if (!isOffered(element, sight) || standsAtLabel) {
      this.#noteClipped(context);
      return !!element.firstElementChild;
    }
    const showsText = writeControl(this.#writer, element, role, context, !!this.#options.addresses);
    this.#options.keeper?.noteControl(element, role);
    if (context.within && !showsText) this.#options.onControl?.(element, context.within);
    if (role === 'textbox' && !context.muted) this.#writer.formatting(formattingIn(element));
    context.inControl = true;
    context.muted ||= !showsText;
    // What can be dragged may have ports.
    if (showsText || role === 'draggable') return true;
    return !!element.firstElementChild && role !== 'textbox' && !!element.querySelector(NESTED_CONTROLS);
  }

  #openRegion(context: Context, aria: string | undefined, endings: Ending[]): void {
    const { element, sight } = context;
    const declared = element === this.#modal ? 'dialog' : regionRole(element, aria);
    if (context.muted || (context.regionDepth >= MAX_REGION_DEPTH && declared !== 'dialog')) return;
    const scroll = scrollNote(element, sight);
    const repeats = (declared && repeatsIn(declared)) || cardsIn(element);
    const role = declared ?? (repeats ? 'list' : scroll && 'scroller');
    if (!role) return;
    const children: Block[] = [];
    const place = placed<Region>({ id: '', role, children }, context);
    const resume = this.#writer.divert(children);
    context.regionDepth++;
    context.inCell &&= role === 'list';
    context.repeats = repeats;
    context.item = undefined;
    endings.push(() => {
      resume();
      if (children.length === 0) return;
      const undrawn = scroll ? undefined : repeats && undrawnNote(element, repeats);
      const region = { ...place, ...newRegion(element, role, scroll ?? undrawn), children };
      this.#writer.add(undrawn ? { ...region, isPartial: true } : region);
    });
  }
}
