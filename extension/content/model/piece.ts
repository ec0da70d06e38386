// A piece is what a capture wrote for a run of sibling nodes. A later capture may take it over if the DOM there has not
// changed. If it is only counted, its height and its probes must agree; if it is in view or printed, all its looks.
import type { Block } from '#shared/snapshot/tree';
import type { Context, Level, Progress } from '../dom/capture/context';
import type { LastLink } from '../dom/capture/writer';
import { paintAround } from '../dom/paint';
import { type Extent, liesUndisturbed } from './extent';
import { type Looks, stillLook } from './looks';
import { holds, type Probe } from './probes';

export interface Piece {
  nodes: Node[];
  readAt: number;
  blocks: Block[];
  /** What it was written under and after. */
  setting: string;
  /** If it has links: the link before it, which may have been merged with its first, and its own last. */
  links: { before: string; last: LastLink | undefined } | undefined;
  /** Where it lay, if that was out of view; otherwise the part of the viewport that was open to it. */
  place: Extent | string;
  hasLinesInView: boolean;
  elements: number;
  characters: number;
  items: number;
  /** These three leave out what the inner pieces have. */
  anchors: number[];
  probes: Probe[];
  looks: Looks[] | undefined;
  inner: Piece[];
}

/** Checks pieces against the page, for one walk. A piece that fails is taken apart, so its inner ones come up again. */
export class PieceChecker {
  /** `wanted`: the anchors of lines that will be printed. */
  readonly #wanted: Set<number>;
  readonly #isWanted = once(
    (piece): boolean => piece.anchors.some((anchor) => this.#wanted.has(anchor)) || piece.inner.some(this.#isWanted),
  );
  readonly #probesHold = once((piece): boolean => piece.probes.every(holds) && piece.inner.every(this.#probesHold));
  readonly #looksHold = once((piece): boolean => {
    if (!this.#needsLooks(piece)) return true;
    const { looks, place, inner } = piece;
    return !!looks && inner.every(this.#looksHold) && stillLook(looks, typeof place !== 'string');
  });

  constructor(wanted: Set<number>) {
    this.#wanted = wanted;
  }

  holds(piece: Piece, context: Context): boolean {
    const { place } = piece;
    const isInPlace = typeof place === 'string' ? place === viewOf(context) : liesUndisturbed(place, context);
    return isInPlace && this.#probesHold(piece) && this.#looksHold(piece);
  }

  /** Adds the anchors of the lines in a piece that holds whose looks were read. */
  addRead(piece: Piece, anchors: Set<number>): void {
    if (!this.#needsLooks(piece)) return;
    for (const anchor of piece.anchors) anchors.add(anchor);
    for (const inner of piece.inner) this.addRead(inner, anchors);
  }

  #needsLooks(piece: Piece): boolean {
    return typeof piece.place === 'string' || this.#isWanted(piece);
  }
}

function once(test: (piece: Piece) => boolean): (piece: Piece) => boolean {
  const answers = new Map<Piece, boolean>();
  return (piece) => {
    const answer = answers.get(piece) ?? test(piece);
    answers.set(piece, answer);
    return answer;
  };
}

export function viewOf({ view, band }: Context): string {
  return `${view} ${band.top} ${band.bottom}`;
}

export function wordsOfLink(link: LastLink | undefined): string {
  return link ? `${link.address} ${link.isPicture} ${link.control.name}` : '';
}

/** All outside a run that decides what is written for it: what is handed down, and the end of the line before. */
export function settingOf(level: Level, previous: Block | undefined, { notedClips }: Progress): string {
  const { sight } = level.context;
  const clip = sight.clippedBy ?? sight.clip?.by;
  const tail = previous && 'parts' in previous ? previous.parts.at(-1) : '';
  const before = typeof tail === 'object' ? `${tail.role} ${tail.name}` : tail?.slice(-100);
  return `${(level.handedDown ??= handedDown(level.context))}\n${clip && notedClips.has(clip)}\n${before}`;
}

function handedDown(context: Context): string {
  const { sight, repeats } = context;
  const clip = sight.clippedBy ?? sight.clip?.by;
  return [
    context.kind,
    context.level,
    context.inControl,
    context.inCell,
    context.within,
    context.struck,
    context.emphasis,
    context.behind,
    context.cursor,
    context.item,
    context.listDepth,
    context.regionDepth,
    repeats && (repeats.look ?? 'rows'),
    sight.visible,
    sight.faint,
    sight.opacity,
    !!sight.clippedBy,
    clip && `${clip.scrollLeft} ${clip.scrollTop} ${clip.clientWidth} ${clip.clientHeight}`,
    paintAround(sight),
  ].join('\n');
}
