// Readability says which text is the article, and what is said about it. The article itself is then cut from our own
// copy of the page, since Readability's output has lost some code, tables and headings on the way.
import { Readability } from '@mozilla/readability';
import { FRAME, findParts, hasPart, holdsLayout, isCell, isHeading, type Part, type Piece } from './parts';
import { countWords, lineOf } from './text';

export interface Article {
  body: Part;
  title?: string;
  about: Record<'author' | 'site' | 'date' | 'excerpt', string | undefined>;
}

/** Readability takes seconds on more. Such a page is a listing far more often than an article. */
const MOST_PIECES = 60_000;
/** Scores stop rising long before this length. */
const SCORED_LENGTH = 2000;
const HINTS = ['id', 'class', 'role', 'rel', 'itemprop', 'href', 'src', 'colspan', 'rowspan', 'summary'];
const DESCRIPTION = 'meta[name$=description i], meta[property$=description], script[type="application/ld+json"]';
const LEAF = 'data-leaf';
const FURNITURE = /^(aside|nav|form|footer|dialog|button|figure)$/;
/** A paragraph this long in the midst of an article is part of it. */
const PROSE_WORDS = 14;
const ENOUGH_WORDS = 90;
const LEAD_LEAVES = 60;

export function findArticle(page: Part): Article | undefined {
  if (countPieces(page) > MOST_PIECES) return undefined;
  // Readability tries again with less care until it has this many characters, which is a lot of Chinese.
  const charThreshold = Math.min(500, (ENOUGH_WORDS * lineOf(page).length) / countWords(page));
  const parsed = new Readability(standInDocument(page), { charThreshold, serializer: (node) => node }).parse();
  if (!(parsed?.content instanceof Element)) return undefined;
  const kept = [...parsed.content.querySelectorAll(`[${LEAF}]`)].map((leaf) => Number(leaf.getAttribute(LEAF)));
  if (kept.length === 0) return undefined;
  const { title, byline, siteName, publishedTime, excerpt } = parsed;
  return {
    body: prune(page, kept),
    title: title ?? undefined,
    about: {
      author: byline ?? undefined,
      site: siteName ?? undefined,
      date: publishedTime ?? undefined,
      // Without a description, Readability offers the first paragraph.
      excerpt: (document.querySelector(DESCRIPTION) && excerpt) ?? undefined,
    },
  };
}

function countPieces(piece: Piece): number {
  return typeof piece === 'string' ? 1 : piece.children.reduce((count, child) => count + countPieces(child), 1);
}

function isLeaf(piece: Piece): boolean {
  return typeof piece === 'string' ? piece.trim() !== '' : piece.kind === 'img';
}

/** An inert document, so nothing in it loads or runs. Its texts and images are numbered in order. */
function standInDocument(page: Part): Document {
  const copy = document.implementation.createHTMLDocument(document.title);
  for (const meta of document.querySelectorAll('meta, script[type="application/ld+json"]')) {
    copy.head.append(copy.importNode(meta, true));
  }
  let leaves = 0;
  const build = (piece: Piece): Node => {
    if (typeof piece === 'string' && !isLeaf(piece)) return copy.createTextNode(' ');
    const element = copy.createElement(typeof piece === 'string' ? 'data' : standInTag(piece));
    if (isLeaf(piece)) element.setAttribute(LEAF, String(leaves++));
    if (typeof piece === 'string') element.append(piece.slice(0, SCORED_LENGTH));
    else {
      for (const name of HINTS) if (piece.attributes[name]) element.setAttribute(name, piece.attributes[name]);
      for (const child of piece.children) element.append(build(child));
    }
    return element;
  };
  for (const child of page.children) copy.body.append(build(child));
  return copy;
}

function standInTag({ kind, block }: Part): string {
  return /^[a-z][a-z\d]*$/.test(kind) && !['body', 'html', 'svg', 'math'].includes(kind)
    ? kind
    : block
      ? 'div'
      : 'span';
}

/**
 * Keeps the leaves that Readability kept. Brings back headings, frames and prose that lie between the title and the
 * last of them, and code and tables from anywhere in their `article` element.
 */
function prune(page: Part, keptLeaves: number[]): Part {
  const kept = new Set(keptLeaves);
  const firstKept = keptLeaves.reduce((a, b) => Math.min(a, b));
  const last = keptLeaves.reduce((a, b) => Math.max(a, b));
  const first = titleLeaf(page, firstKept) ?? firstKept;
  let [next, keptSoFar] = [0, 0];

  function visit(piece: Piece, within: 'page' | 'article' | 'furniture'): Piece | undefined {
    if (isLeaf(piece)) {
      if (!kept.has(next++)) return undefined;
      keptSoFar++;
      return piece;
    }
    if (typeof piece === 'string') return piece;
    const [start, keptBefore] = [next, keptSoFar];
    const isInside = start > first && start <= last;
    const isFurniture = within === 'furniture' || (start > first && FURNITURE.test(piece.kind));
    const opensArticle = piece.kind === 'article' && start <= firstKept && start + countLeaves(piece) > firstKept;
    const place = isFurniture ? 'furniture' : opensArticle ? 'article' : within;
    const children = piece.children.flatMap((child) => visit(child, place) ?? []);

    if (keptSoFar > keptBefore) return isExact(piece) || isParagraph(piece) ? piece : { ...piece, children };
    if (piece.kind === FRAME) return isInside || place === 'article' ? piece : undefined;
    if (!isFurniture && (isExact(piece) ? isInside || place === 'article' : isInside && isProse(piece))) return piece;
    // A cell keeps its place, and a rule or a line break has no text to be kept by.
    if (isCell(piece) || (start === next && isInside && !isFurniture)) return { ...piece, children };
    const holdsAny = children.some((child) => typeof child !== 'string' && (lineOf(child) || isFramed(child)));
    return holdsAny ? { ...piece, children } : ' ';
  }

  return { ...page, children: page.children.flatMap((child) => visit(child, 'page') ?? []) };
}

function countLeaves(piece: Piece): number {
  if (isLeaf(piece)) return 1;
  return typeof piece === 'string' ? 0 : piece.children.reduce((count, child) => count + countLeaves(child), 0);
}

/** Where the title above the article starts. Far above it and outside the main content, an `h1` is the site's name. */
function titleLeaf(page: Part, firstKept: number): number | undefined {
  let next = 0;
  let found: number | undefined;
  const visit = (piece: Piece, inMain: boolean): void => {
    if (isLeaf(piece)) next++;
    else if (typeof piece !== 'string' && next < firstKept) {
      if (piece.kind === 'h1' && (inMain || firstKept - next <= LEAD_LEAVES)) found = next;
      for (const child of piece.children) visit(child, inMain || isMain(piece));
    }
  };
  visit(page, false);
  return found;
}

export function isMain({ kind }: Part): boolean {
  return kind === 'main' || kind === 'article';
}

function isFramed(piece: Piece): boolean {
  return typeof piece !== 'string' && (piece.kind === FRAME || hasPart(piece, ({ kind }) => kind === FRAME));
}

/** Code or data: taking a word out would change its meaning. */
function isExact(part: Part): boolean {
  return (
    part.kind === 'pre' || (part.kind === 'table' && hasPart(part, ({ kind }) => kind === 'th') && !holdsLayout(part))
  );
}

function isParagraph(part: Part): boolean {
  return (part.kind === 'p' || part.kind === 'li') && !hasPart(part, ({ block }) => block);
}

export function isLong(part: Part): boolean {
  return countWords(part) >= PROSE_WORDS;
}

function isProse(part: Part): boolean {
  if (isHeading(part)) return true;
  if (!/^(p|ul|ol|dl|blockquote)$/.test(part.kind) || !isLong(part)) return false;
  return linkedLength(part) < lineOf(part).length * (part.kind === 'p' ? 0.7 : 0.3);
}

export function linkedLength(part: Part): number {
  return findParts(part, ({ kind }) => kind === 'a').reduce((length, link) => length + lineOf(link).length, 0);
}
