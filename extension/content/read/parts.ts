// What is drawn, as plain data. Capture builds it, and every format is a pure function of it.

export interface Part {
  tag: string;
  /** What it is to a reader: the tag, or the tag that its ARIA role stands for. */
  kind: string;
  block: boolean;
  attributes: Record<string, string>;
  children: Piece[];
}

/** A string is text whose spacing has been collapsed, unless it is inside a `VERBATIM` part. */
export type Piece = Part | string;

export const VERBATIM = '#verbatim';
/** Its one child is the mark of the frame's element. */
export const FRAME = '#frame';

export function makePart(kind: string, children: Piece[], block = false): Part {
  return { tag: kind, kind, block, attributes: {}, children };
}

export function isHeading({ kind }: Part): boolean {
  return /^h[1-6]$/.test(kind);
}

/** The outermost parts under `root` that pass the test, in order. */
export function findParts(root: Part, test: (part: Part) => boolean, found: Part[] = []): Part[] {
  for (const child of root.children) {
    if (typeof child === 'string') continue;
    if (test(child)) found.push(child);
    else findParts(child, test, found);
  }
  return found;
}

export function hasPart(root: Part, test: (part: Part) => boolean): boolean {
  return root.children.some((child) => typeof child !== 'string' && (test(child) || hasPart(child, test)));
}

export function isCell({ kind }: Part): boolean {
  return kind === 'td' || kind === 'th';
}

/** Whether a table or row holds what no cell of data would, and so is there to lay a page out. */
export function holdsLayout(root: Part): boolean {
  const isSection = (part: Part) => part.kind === 'table' || part.kind === FRAME || /^h[12]$/.test(part.kind);
  const isProse = (part: Part) =>
    isCell(part) && part.children.length > 3 && findParts(part, ({ kind }) => kind === 'p' || kind === 'br').length > 8;
  return hasPart(root, (part) => isSection(part) || isProse(part));
}

/** The characters as they are, with no regard to blocks. */
export function exactText(piece: Piece): string {
  return typeof piece === 'string' ? piece : piece.children.map(exactText).join('');
}

/** Without a sign, ten to the sixth would read as 106. */
export function isExponent(part: Part): boolean {
  return part.kind === 'sup' && /^[-−+]?\d+$/.test(exactText(part));
}
