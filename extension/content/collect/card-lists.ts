// Lists that have no table markup: elements of one kind that repeat at the same place in the page's tree.
import type { ListShape } from '#shared/protocol/collect';
import { CELL } from '../dom/grid';
import { chosenId } from '../dom/rows';
import { flatChildren, flatContains, flatParent, isElement, matchesCss, pageRoot } from '../dom/tree';
import { sightOf } from '../dom/visibility';

export type CardShape = Extract<ListShape, { path: string[] }>;

export interface CardGroup {
  path: string[];
  cards: Element[];
}

const HEADING = 'h1, h2, h3, h4, h5, h6, [role=heading]';
const NO_CARDS = new Set(
  'svg select table thead tbody tr td th br hr script style option h1 h2 h3 h4 h5 h6'.split(' '),
);
/** Classes that come and go, or that number a row. */
const PASSING_CLASS =
  /\d{2}|^\w+-\d$|(?:^|[-_])(?:odd|even|first|last|active|selected|open|hover|focus\w*|loading|loaded|unread|read)$/;
const MAX_ELEMENTS = 60_000;
/** Of a long list, this many are looked into for lists of their own. */
const MAX_OPENED = 40;

export function childrenOf(element: Element): Element[] {
  return flatChildren(element).filter(isElement);
}

export function classesOf(element: Element): string[] {
  return (element.getAttribute('class') ?? '').split(/\s+/).filter(Boolean).slice(0, 12);
}

function kindOf(element: Element): string {
  // Generated classes have digits and are the same for every card, so they serve when there is no other.
  const classes = classesOf(element);
  const first = classes.find((name) => !PASSING_CLASS.test(name)) ?? classes[0]?.replace(/\d+/g, '');
  return `${element.tagName}.${first && !PASSING_CLASS.test(first) ? first : ''}`;
}

/** The kinds of its children, which tell a card from the advertisement or the pager beside it. */
export function outlineOf(element: Element): string {
  return [...new Set(childrenOf(element).slice(0, 12).map(kindOf))].join(' ');
}

/** By the kinds of the elements on their path, all that repeat under one parent, with their cousins. */
export function cardGroups(): CardGroup[] {
  const groups: CardGroup[] = [];
  const pending: CardGroup[] = [{ path: [], cards: [document.body ?? pageRoot()] }];
  let budget = MAX_ELEMENTS;
  for (const { path, cards: parents } of pending) {
    const byKind = new Map<string, { cards: Element[]; repeats: boolean }>();
    for (const parent of parents.slice(0, MAX_OPENED)) {
      const here = new Set<string>();
      for (const child of childrenOf(parent).slice(0, 1000)) {
        if (budget-- < 0 || !sightOf(child)) continue;
        const kind = kindOf(child);
        const group = byKind.get(kind) ?? { cards: [], repeats: false };
        byKind.set(kind, group);
        group.cards.push(child);
        group.repeats ||= here.has(kind);
        here.add(kind);
      }
    }
    for (const [kind, { cards, repeats }] of byKind) {
      const [first] = cards;
      if (!first || first.localName === 'svg') continue;
      if (repeats && !NO_CARDS.has(first.localName) && !matchesCss(first, CELL)) groups.push({ path, cards });
      pending.push({ path: [...path, kind], cards });
    }
  }
  return groups;
}

function headingOver(container: Element): string {
  for (let at: Element | null = container; at; at = flatParent(at)) {
    for (let before = at.previousElementSibling; before; before = before.previousElementSibling) {
      // The headings in the cards of an earlier row head nothing here.
      if (kindOf(before) === kindOf(at) && !matchesCss(before, HEADING)) continue;
      const heading = matchesCss(before, HEADING) ? before : before.querySelector(HEADING);
      if (heading)
        return heading.textContent
          .replace(/[\d\s,.]+/g, ' ')
          .trim()
          .slice(0, 80);
    }
  }
  return '';
}

function commonest(values: string[]): string {
  const counts = new Map<string, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort(([, a], [, b]) => b - a)[0]?.[0] ?? '';
}

/** With a `scope` in one of several lists that are built alike, the shape fits that list alone. */
export function shapeOf({ path, cards }: CardGroup, scope?: Element): CardShape {
  const sample = cards.slice(0, MAX_OPENED);
  const [first] = sample;
  const classes = first ? classesOf(first).filter((name) => sample.every((card) => card.classList.contains(name))) : [];
  const shape: CardShape = { path, tag: first?.tagName ?? '', classes, outline: commonest(sample.map(outlineOf)) };
  if (!scope) return shape;
  const containers = [...new Set(cards.flatMap((card) => flatParent(card) ?? []))];
  const chosen = containers.filter((container) => flatContains(container, scope) || flatContains(scope, container));
  const title = matchesCss(scope, HEADING) && containers.find((each) => follows(each, scope));
  const headings = new Set((title ? [title] : chosen).map(headingOver));
  return headings.size === 1 ? { ...shape, heading: [...headings].join() } : shape;
}

export function follows(one: Node, other: Node): boolean {
  return (other.compareDocumentPosition(one) & Node.DOCUMENT_POSITION_FOLLOWING) !== 0;
}

function overlapOf(one: string, other: string): number {
  const [ones, others] = [new Set(one.split(' ')), new Set(other.split(' '))];
  return [...ones].filter((kind) => others.has(kind)).length / Math.max(ones.size, others.size);
}

function isCard(element: Element, { tag, classes, outline }: CardShape): boolean {
  if (element.tagName !== tag) return false;
  const own = classesOf(element);
  if (classes.length > 0 && classes.every((name) => own.includes(name))) return true;
  if (classes.length === 0 && own.length === 0 && !chosenId(element)) return true;
  const isListItem = element.localName === 'li' && classes.length === 0;
  return isListItem || (outline !== '' && overlapOf(outlineOf(element), outline) >= 0.6);
}

function containersOf({ path, heading }: CardShape): Element[] {
  let level: Element[] = [document.body ?? pageRoot()];
  for (const [depth, kind] of path.entries()) {
    const children = level.flatMap(childrenOf);
    const exact = children.filter((child) => kindOf(child) === kind);
    // The classes of an outer wrapper may name the page, as those of a body do.
    const isOuter = depth < path.length - 1;
    level = exact.length > 0 || !isOuter ? exact : children.filter((child) => kind.startsWith(`${child.tagName}.`));
  }
  return level.filter(
    (container) => sightOf(container) && (heading === undefined || headingOver(container) === heading),
  );
}

/** The drawn cards in the order of the markup, or nothing if the page has no place for them. */
export function cardsOf(shape: CardShape, skips?: (card: Element) => boolean): Element[] | undefined {
  const containers = containersOf(shape);
  if (containers.length === 0) return undefined;
  return containers.flatMap(childrenOf).filter((child) => !skips?.(child) && isCard(child, shape) && sightOf(child));
}
