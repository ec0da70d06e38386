// Which of a page's tables and repeated elements is the list that a person would mean.
import type { ListShape } from '#shared/protocol/collect';
import { cellText } from '../dom/cell-text';
import { TABLE } from '../dom/children';
import { openModal } from '../dom/drawn';
import { allGrids, drawnGrid, gridAround } from '../dom/grid';
import { flatClosest, flatContains, flatParent, matchesCss } from '../dom/tree';
import { type CardGroup, cardGroups, follows, outlineOf, shapeOf } from './card-lists';
import { leavesOf, partsOf } from './card-parts';

export type GridShape = Extract<ListShape, { headings: string[] }>;

interface Candidate {
  /** Its first rows. */
  rows: Element[];
  score: number;
  /** Of cards: the first text of each sampled one, and how much text one has. */
  group?: CardGroup & { titles: string[]; length: number; isStructured: boolean };
  grid?: Element;
}

const SAMPLED = 12;
const AROUND =
  'nav, aside, footer, header, select, [role=navigation], [role=complementary], [role=contentinfo], [role=banner], [role=menu], [role=menubar], [role=tablist], [role=toolbar]';
/** A row with more text is no likelier a record. */
const FULL_ROW_LENGTH = 160;
/** What has more parts than this is more likely a section of cards than a card. */
const MAX_USUAL_PARTS = 16;

const mean = (numbers: number[]) => numbers.reduce((sum, each) => sum + each, 0) / (numbers.length || 1);

function sampleOf<Item>(items: Item[]): Item[] {
  const stride = Math.ceil(items.length / SAMPLED);
  return items.filter((_, index) => index % stride === 0);
}

/** Many rows with much in them, that take up much of the page's width, away from its menus. */
function prominence(rows: Element[], length: number): number {
  const [first] = rows;
  const holder = first && flatParent(first);
  if (!first || !holder) return 0;
  const width = Math.max(holder.getBoundingClientRect().width, first.getBoundingClientRect().width);
  const place = flatClosest(holder, AROUND) ? 0.03 : flatClosest(holder, 'main, [role=main]') ? 1.5 : 1;
  const count = Math.min(rows.length, 60) * (rows.length < 3 ? 0.4 : 1);
  return count * Math.min(length, FULL_ROW_LENGTH) * place * Math.min(1, 0.15 + (1.5 * width) / innerWidth);
}

/** A grid's first rows tell enough about it. */
function startOf(grid: Element): ReturnType<typeof drawnGrid> {
  let met = 0;
  return drawnGrid(grid, (part) => matchesCss(part, 'tr') && ++met > 80);
}

function gridCandidate(grid: Element): Candidate {
  const { headings, rows, totalRows = 0 } = startOf(grid);
  const elements = rows.map(({ element }) => element);
  const isLayout = headings.length === 0 && !!grid.querySelector(TABLE);
  const length = mean(
    sampleOf(rows).map(({ cells }) => cells.map(({ element }) => cellText(element)).join(' ').length),
  );
  const hasColumns = rows.some(({ cells }) => cells.length > 1);
  const weight = isLayout ? 0.02 : headings.length > 1 ? 5 : hasColumns ? 1.5 : 0.5;
  const undrawn = Math.min(3, Math.max(1, totalRows / (rows.length || 1)));
  // A table with headings and no rows is still the list of a page that has no other.
  const least = headings.length > 1 ? 150 : 0;
  return { grid, rows: elements, score: least + prominence(elements, length) * weight * undrawn };
}

function cardCandidate(group: CardGroup): Candidate {
  const sample = sampleOf(group.cards);
  const texts = sample.map((card) => {
    const parts = card.textContent.length < 20_000 ? partsOf(card) : undefined;
    return parts ? leavesOf(parts).flatMap(({ text }) => text ?? []) : [];
  });
  const length = mean(texts.map((each) => each.join(' ').length));
  const isStructured = mean(texts.map((each) => each.length)) >= 1.8;
  const outlines = sample.map((card) => outlineOf(card).split(' '));
  const shared = outlines.map((kinds) =>
    mean(kinds.map((kind) => mean(outlines.map((each) => Number(each.includes(kind)))))),
  );
  const sizes = texts.map((each) => each.length).sort((a, b) => a - b);
  // The sections of a page are of one kind too, and of very different sizes.
  const evenness = Math.min(
    1,
    MAX_USUAL_PARTS / (mean(sizes) || 1),
    (3 * ((sizes[sizes.length >> 1] ?? 0) + 1)) / ((sizes.at(-1) ?? 0) + 1),
  );
  const [first] = sample;
  const isProse = first?.localName === 'p';
  const isForm =
    mean(sample.map((card) => Number(!!card.querySelector('input:not([type=checkbox], [type=hidden]), textarea')))) >
    0.5;
  const weight = (isStructured ? 1.5 : 0.5) * (isProse ? 0.2 : 1) * (isForm ? 0.3 : 1) * mean(shared) ** 2 * evenness;
  const titles = texts.map(([title = '']) => title);
  return {
    rows: group.cards,
    score: prominence(group.cards, length) * weight,
    group: { ...group, titles, length, isStructured },
  };
}

/** Whether the outer ones only group the inner ones, as days group messages and the rows of a layout group tiles. */
function onlyGroups({ group: outer }: Candidate, { group: inner }: Candidate): boolean {
  const [card] = inner?.cards ?? [];
  if (!outer || !inner?.isStructured || !card || !outer.cards.some((each) => each !== card && flatContains(each, card)))
    return false;
  const opened = Math.min(outer.cards.length, 40);
  if (inner.length * inner.cards.length < 0.6 * outer.length * opened || inner.cards.length < 1.8 * opened)
    return false;
  // The fields of a record repeat their labels in every record.
  if (new Set(inner.titles).size < 0.6 * inner.titles.length) return false;
  const counts = new Set(
    outer.cards.slice(0, opened).map((each) => inner.cards.filter((one) => flatContains(each, one)).length),
  );
  const isRecord = (each: Element) =>
    matchesCss(each, 'li, article, [role=listitem], [role=article]') || !!each.querySelector('h2, h3, h4, h5, img');
  return counts.size > 1 || opened < 3 || sampleOf(inner.cards).every(isRecord);
}

function liesIn(inner: Candidate, outer: Candidate): boolean {
  const [row] = inner.rows;
  return !!row && inner !== outer && outer.rows.some((each) => each !== row && flatContains(each, row));
}

/** The cards themselves, from a candidate that may be their groups or their parts. */
function recordLevel(best: Candidate, all: Candidate[]): Candidate {
  if (!best.group) return best;
  const wraps = (outer: Candidate) =>
    !!outer.group?.isStructured &&
    outer.rows.length >= 3 &&
    outer.score > best.score / 8 &&
    liesIn(best, outer) &&
    !onlyGroups(outer, best);
  let level = all.findLast(wraps) ?? best;
  for (
    let inner = all.find((each) => onlyGroups(level, each));
    inner;
    inner = all.find((each) => onlyGroups(level, each))
  )
    level = inner;
  return level;
}

function namedHeadings(grid: Element): string[] {
  return startOf(grid).headings.flatMap(({ text }) => text || []);
}

function gridsLike(headings: string[]): Element[] {
  return allGrids().filter((grid) => {
    const own = namedHeadings(grid);
    return headings.length === 0
      ? own.length === 0
      : headings.filter((text) => own.includes(text)).length * 2 >= Math.min(headings.length, own.length || Infinity);
  });
}

export function gridOf({ headings, ordinal }: GridShape): Element | undefined {
  const alike = gridsLike(headings);
  return alike[ordinal] ?? (headings.length > 0 ? alike[0] : undefined);
}

function withinScope(all: Candidate[], scope: Element): Candidate[] {
  const holdsRows = all.filter(({ rows, grid }) =>
    grid ? flatContains(scope, grid) : rows.some((row) => row !== scope && flatContains(scope, row)),
  );
  const isInRow = all.filter(({ rows, group }) => group && rows.some((row) => flatContains(row, scope)));
  const grid = holdsRows.some((each) => each.grid) ? undefined : gridAround(scope);
  const around = all.filter((each) => grid && each.grid === grid && !grid.querySelector(TABLE));
  if (around.length > 0 || (grid && matchesCss(grid, '[role]'))) return all.filter((each) => each.grid === grid);
  const best = (some: Candidate[]) => Math.max(0, ...some.map(({ score }) => score));
  // A card may hold a short list of its own, and a section may be one of several.
  const isList = holdsRows.some(({ rows, group }) => !group || (group.isStructured && rows.length > 2));
  if (holdsRows.length > 0 && (isList || best(holdsRows) >= best(isInRow))) return holdsRows;
  const isTitle = matchesCss(scope, 'h1, h2, h3, h4, h5, h6, [role=heading]');
  const records = isInRow.filter(({ rows }) => rows.length > 2 || !isTitle);
  return records.length > 0 && !(isTitle && under(all, scope).some(({ score }) => score > best(records)))
    ? records
    : under(all, scope);
}

/** A heading or a caption stands for the list that comes next. */
function under(all: Candidate[], title: Element): Candidate[] {
  for (let at: Element | null = title, level = 0; at && level < 3; at = flatParent(at), level++) {
    for (let next = at.nextElementSibling; next; next = next.nextElementSibling) {
      const part = next;
      const inside = all.filter(({ rows, grid }) =>
        (grid ? [grid] : rows).some((row) => flatContains(part, row) && follows(row, title)),
      );
      if (inside.length > 0) return inside;
    }
  }
  return [];
}

/** To be called within a pass. */
export function findList(scope: Element | undefined): { shape: ListShape; score: number } | undefined {
  const isPartOfGrid = ({ cards: [first] }: CardGroup) =>
    !!first?.closest('[role=grid], [role=table], [role=treegrid]')?.querySelector('[role=columnheader]');
  const groups = cardGroups().filter((group) => !isPartOfGrid(group));
  const all = [...allGrids().map(gridCandidate), ...groups.map(cardCandidate)].filter(({ score }) => score > 0);
  const modal = scope ? undefined : openModal();
  const inModal = modal ? withinScope(all, modal).filter(({ rows, grid }) => grid ?? rows.length > 4) : [];
  const offered = scope ? withinScope(all, scope) : inModal.some(({ score }) => score > 500) ? inModal : all;
  const [top] = offered.toSorted((a, b) => b.score - a.score);
  if (!top) return undefined;
  const { grid, group } = recordLevel(
    top,
    scope && !offered.some(({ rows }) => rows.some((row) => flatContains(row, scope))) ? offered : all,
  );
  if (group) return { shape: shapeOf(group, scope), score: top.score };
  const headings = grid ? namedHeadings(grid) : [];
  return grid && { shape: { headings, ordinal: Math.max(0, gridsLike(headings).indexOf(grid)) }, score: top.score };
}
