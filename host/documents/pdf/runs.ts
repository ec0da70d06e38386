// A PDF has no lines, columns or tables, only pieces of text at positions. These are the first steps up from there.

/** Text on one baseline with no wide gap in it. Measures are in points, and `y` grows downwards. */
export interface Run {
  text: string;
  left: number;
  right: number;
  y: number;
  /** The height of its font. */
  size: number;
  /** Its place in the order of drawing, which most programs keep to the order of reading. */
  order: number;
}

/** Runs from left to right. */
export type Line = [Run, ...Run[]];

/** In font heights: a wider gap parts words, and a much wider one parts cells or columns. */
const WORD_GAP = 0.15;
export const CELL_GAP = 0.8;
const SAME_LINE = 0.45;

const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}]/gu;
const UNSPACED = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\uff00-\uff60]/u;

export const least = (values: number[]) => values.reduce((a, b) => Math.min(a, b), Infinity);
export const most = (values: number[]) => values.reduce((a, b) => Math.max(a, b), -Infinity);
export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;
export const byOrder = (a: Run, b: Run) => a.order - b.order;

function gapBetween(a: Run, b: Run): number {
  return Math.max(b.left - a.right, a.left - b.right) / Math.max(a.size, b.size);
}

function isOnLineOf(a: Run, b: Run): boolean {
  return Math.abs(a.y - b.y) < SAME_LINE * Math.max(a.size, b.size);
}

export function isRightToLeft(text: string): boolean {
  const letters = text.match(RIGHT_TO_LEFT)?.length ?? 0;
  return letters > 0 && letters * 2 > (text.match(/\p{L}/gu)?.length ?? 0);
}

/** Joins the halves of a text that wrapped. A hyphen stays, since it may belong to the word. */
export function joinWrapped(above: string, below: string): string {
  const end = above.slice(-2);
  const isUnbroken = /\S-$/.test(end) || (UNSPACED.test(end.slice(-1)) && UNSPACED.test(below.charAt(0)));
  return above && !isUnbroken ? `${above} ${below}` : above + below;
}

function joinPieces(pieces: Line): Run {
  const inOrder = isRightToLeft(pieces.map(({ text }) => text).join('')) ? pieces.toReversed() : pieces;
  const words = inOrder.map((piece, at) => {
    const before = inOrder[at - 1];
    return before && gapBetween(before, piece) > WORD_GAP ? ` ${piece.text}` : piece.text;
  });
  const main = pieces.reduce((a, b) => (b.right - b.left > a.right - a.left ? b : a));
  return {
    ...main,
    text: words.join('').replace(/\s+/g, ' ').trim(),
    left: pieces[0].left,
    right: most(pieces.map(({ right }) => right)),
    order: least(pieces.map(({ order }) => order)),
  };
}

/** Splits a list wherever an item does not belong with the group before it. */
export function groupsOf<Item>(items: Item[], belongs: (item: Item, group: [Item, ...Item[]]) => boolean) {
  const groups: [Item, ...Item[]][] = [];
  for (const item of items) {
    const group = groups.at(-1);
    if (group && belongs(item, group)) group.push(item);
    else groups.push([item]);
  }
  return groups;
}

/** From top to bottom. */
export function linesOf(runs: Run[]): Line[] {
  const downwards = runs.toSorted((a, b) => a.y - b.y);
  const isNear = (run: Run, line: Line) => isOnLineOf(run, line.at(-1) ?? run) && run.y - line[0].y < run.size * 0.6;
  return groupsOf(downwards, isNear).map((line) => line.sort((a, b) => a.left - b.left));
}

/** Bold is sometimes made by drawing a text twice. */
function isEcho(piece: Run, before: Run | undefined): boolean {
  return before?.text === piece.text && piece.left - before.left < Math.min(piece.size, piece.right - piece.left) / 4;
}

export function runsOf(pieces: Run[]): Run[] {
  const runs = linesOf(pieces).flatMap((line) => {
    const distinct = line.filter((piece, at) => !isEcho(piece, line[at - 1]));
    return groupsOf(distinct, (piece, group) => {
      const last = group.at(-1) ?? piece;
      const gap = gapBetween(last, piece);
      // Pieces that were not drawn together are in different cells, however narrow the gap.
      return gap < (Math.abs(piece.order - last.order) === 1 ? CELL_GAP : CELL_GAP / 2);
    }).map(joinPieces);
  });
  return runs.sort(byOrder).map((run, order) => ({ ...run, order }));
}
