import { isLayout } from '#shared/snapshot/cells';
import { type Block, isField, type Line } from '#shared/snapshot/tree';
import { anchorOf } from '../dom/capture/anchors';
import type { Context, Level, Progress } from '../dom/capture/context';
import { spansReachDown } from '../dom/capture/spans';
import type { LastLink, Writer, WriterListener } from '../dom/capture/writer';
import { flatContains, shadowRootOf } from '../dom/tree';
import type { Sight } from '../dom/visibility';
import type { ChangeLog } from './change-log';
import { extentOutOfView } from './extent';
import { type Looks, looksOf, looksOfName, looksOfText } from './looks';
import { type Piece, PieceChecker, settingOf, viewOf, wordsOfLink } from './piece';
import { addProbes, type Probe } from './probes';
import { watchRoot } from './surroundings';

/** Pieces grow along a list: its first rows are the ones that get printed, and so read again. */
const MIN_ELEMENTS = 6;
const MAX_ELEMENTS = 400;
const GROWTH = 1 / 8;
/** Pieces are checked by recursion. */
const MAX_DEPTH = 200;
/** A walk records no more looks than this, which is enough for what comes first and so for most of what is printed. */
const MAX_LOOKS = 6000;

/** By first node. */
export type Pieces = WeakMap<Node, Piece>;

/** A piece in the making: how far everything had come when it began. */
interface Run {
  level: Level;
  from: number;
  blocks: number;
  previous: Block | undefined;
  link: LastLink | undefined;
  elements: number;
  characters: number;
  items: number;
  lines: number;
  linesInView: number;
  links: number;
  anchors: number;
  probes: number;
  looks: number;
  unrecorded: number;
  inner: number;
  /** It has changed something outside itself, so writing its blocks again would not do all that it did. */
  reachesOut: boolean;
}

/** Follows one walk: offers it the pieces that still hold, and makes new ones of what it reads. */
export class PieceKeeper implements WriterListener {
  /** Of the lines that this walk has read. */
  readonly readAnchors = new Set<number>();
  readonly readAt: number;
  hasReused = false;
  /** A line that was taken over has been rewritten. Nothing that is kept can be trusted after that. */
  isSpoilt = false;
  readonly #pieces: Pieces;
  readonly #log: ChangeLog;
  readonly #checker: PieceChecker;
  readonly #runs: Run[] = [];
  readonly #made: { piece: Piece; firstLine: number; endLine: number }[] = [];
  readonly #lineNumbers = new Map<Line, number>();
  readonly #anchors: number[] = [];
  readonly #probes: Probe[] = [];
  readonly #inner: Piece[] = [];
  readonly #looks: Looks[] = [];
  #looksLeft = MAX_LOOKS;
  /** Elements whose looks were not recorded, and that are in no piece yet. */
  #unrecorded = 0;
  #lines = 0;
  #linesInView = 0;
  #links = 0;

  /** `wanted`: the anchors of lines that must be read afresh. */
  constructor(pieces: Pieces, log: ChangeLog, wanted: Set<number>) {
    this.#pieces = pieces;
    this.#log = log;
    this.#checker = new PieceChecker(wanted);
    this.readAt = log.beginReading();
  }

  restyledAt(element: Element): number {
    return this.#log.restyledAt(element);
  }

  noteElement(element: Element, sight: Sight | undefined, outer: Sight): void {
    addProbes(this.#probes, element, sight, outer);
    if (sight) this.#record(() => [looksOf(sight)]);
    const root = sight && shadowRootOf(element);
    if (root) watchRoot(this.#log, root);
  }

  noteText(sight: Sight): void {
    this.#record(() => [looksOfText(sight)]);
  }

  noteControl(element: Element, role: string): void {
    this.#record(() => looksOfName(element, isField(role)));
  }

  noteLine(context: Context, line?: Line): void {
    const anchor = anchorOf(context.block);
    if (line) this.#lineNumbers.set(line, this.#lines);
    this.#lines++;
    if (context.view !== 'out') this.#linesInView++;
    this.#anchors.push(anchor);
    this.readAnchors.add(anchor);
    // The lines of one element are all read or all kept, so that their anchor tells which.
    this.#reachOut(({ level }) => level.context.block === context.block);
  }

  /** It has no anchor by which it could be asked for, so it is always read. */
  noteEmptyRegion(): void {
    this.#reachOut(() => true);
  }

  noteLink(): void {
    this.#links++;
  }

  noteRewrite(line: Line): void {
    const number = this.#lineNumbers.get(line);
    if (number === undefined) {
      this.isSpoilt = true;
      return;
    }
    this.#reachOut(({ lines }) => lines > number);
    for (let index = this.#made.length - 1; index >= 0; index--) {
      const made = this.#made[index];
      if (!made || made.endLine <= number) break;
      if (made.firstLine <= number) this.#pieces.delete(made.piece.nodes[0] as Node);
    }
  }

  /** A clip is noted once, by the first thing that it cuts off. */
  noteClip(by: Element): void {
    this.#reachOut(({ level }) => flatContains(by, level.context.element));
  }

  /** Called before each child of a level, and after its last. Moves the level on past the pieces that still hold. */
  advance(level: Level, writer: Writer, progress: Progress): void {
    const { context, children } = level;
    if (context.cells || context.muted || level.depth > MAX_DEPTH) return;
    for (;;) {
      const node = progress.hasStopped ? undefined : children[level.next];
      const piece = node && this.#pieces.get(node);
      if (piece) this.#pieces.delete(node);
      const canCut = writer.isBetweenLines && !progress.hasStopped && !spansReachDown(context.element);
      const run = this.#runs.at(-1)?.level === level ? this.#runs.at(-1) : undefined;
      if (run) {
        const size = progress.elements - run.elements;
        const due = Math.min(MAX_ELEMENTS, Math.max(MIN_ELEMENTS, (run.elements - level.elementsBefore) * GROWTH));
        if (node && !(canCut && (piece || size >= due))) return;
        this.#runs.pop();
        if (canCut && size >= MIN_ELEMENTS) this.#keep(run, writer, progress);
      }
      if (!node || !canCut) return;
      if (!piece || !this.#stillHolds(piece, level, writer, progress)) return this.#begin(level, writer, progress);
      this.#reuse(piece, level, writer, progress);
    }
  }

  #record(read: () => Looks[] | undefined): void {
    const looks = this.#looksLeft > 0 ? read() : undefined;
    if (!looks) this.#unrecorded++;
    else for (const each of looks) this.#looks.push(each);
    this.#looksLeft -= looks?.length ?? 0;
  }

  /** Marks the innermost runs, for as long as they pass the test. */
  #reachOut(test: (run: Run) => boolean): void {
    for (let index = this.#runs.length - 1; index >= 0; index--) {
      const run = this.#runs[index];
      if (!run || !test(run)) return;
      run.reachesOut = true;
    }
  }

  #begin(level: Level, { blocks, lastLink }: Writer, { elements, characters }: Progress): void {
    this.#runs.push({
      level,
      from: level.next,
      blocks: blocks.length,
      previous: blocks.at(-1),
      link: lastLink,
      elements,
      characters,
      items: level.context.repeats?.count ?? 0,
      lines: this.#lines,
      linesInView: this.#linesInView,
      links: this.#links,
      anchors: this.#anchors.length,
      probes: this.#probes.length,
      looks: this.#looks.length,
      unrecorded: this.#unrecorded,
      inner: this.#inner.length,
      reachesOut: false,
    });
  }

  #keep(run: Run, writer: Writer, progress: Progress): void {
    if (run.reachesOut) return;
    const { context, children, next } = run.level;
    const blocks = writer.blocks.slice(run.blocks);
    // A few lines in a cell become part of their row's line.
    if (context.inCell && !isLayout(blocks)) return;
    const nodes = children.slice(run.from, next);
    const extent = this.#linesInView === run.linesInView ? extentOutOfView(nodes, context) : undefined;
    const looks = this.#looks.splice(run.looks);
    const piece: Piece = {
      nodes,
      readAt: this.readAt,
      blocks,
      setting: settingOf(run.level, run.previous, progress),
      links: this.#links > run.links ? { before: wordsOfLink(run.link), last: writer.lastLink } : undefined,
      hasLinesInView: this.#linesInView > run.linesInView,
      place: extent ?? viewOf(context),
      elements: progress.elements - run.elements,
      characters: progress.characters - run.characters,
      items: (context.repeats?.count ?? 0) - run.items,
      anchors: this.#anchors.splice(run.anchors),
      probes: this.#probes.splice(run.probes),
      looks: this.#unrecorded === run.unrecorded ? looks : undefined,
      inner: this.#inner.splice(run.inner),
    };
    this.#unrecorded = run.unrecorded;
    this.#pieces.set(nodes[0] as Node, piece);
    this.#inner.push(piece);
    this.#made.push({ piece, firstLine: run.lines, endLine: this.#lines });
  }

  #stillHolds(piece: Piece, level: Level, writer: Writer, progress: Progress): boolean {
    const { context, children, next } = level;
    const { nodes, readAt, links } = piece;
    return (
      context.restyledAt <= readAt &&
      nodes.every((node, offset) => node === children[next + offset] && !this.#log.hasChanged(node, readAt)) &&
      progress.hasRoomFor(piece) &&
      piece.setting === settingOf(level, writer.blocks.at(-1), progress) &&
      (!links || links.before === wordsOfLink(writer.lastLink)) &&
      this.#checker.holds(piece, context)
    );
  }

  #reuse(piece: Piece, level: Level, writer: Writer, progress: Progress): void {
    this.hasReused = true;
    this.#pieces.set(piece.nodes[0] as Node, piece);
    this.#inner.push(piece);
    this.#checker.addRead(piece, this.readAnchors);
    if (piece.hasLinesInView) this.#linesInView++;
    if (piece.links) this.#links++;
    writer.takeOver(piece.blocks, piece.links?.last);
    progress.elements += piece.elements;
    progress.characters += piece.characters;
    if (level.context.repeats) level.context.repeats.count += piece.items;
    level.next += piece.nodes.length;
  }
}
