// The value that a page gives beside a label: in a list of terms, a table, a form, or a line such as `Carrier: Van 4`.
import { foldText } from '#shared/text/fold';
import { cellText, fieldText } from '../dom/cell-text';
import { drawnGrid, gridAround } from '../dom/grid';
import { nameOf } from '../dom/names';
import { drawsText, tidy, visibleText } from '../dom/text';
import { allRoots, flatParent, isElement, matchesCss } from '../dom/tree';
import { sightOf } from '../dom/visibility';

const FIELD = 'input:not([type=hidden], [type=submit], [type=button]), select, textarea';
const AROUND = 'nav, aside, footer, [role=navigation], [role=menu], [role=tablist], a, button';
const MAX_LABEL_LENGTH = 80;

const bare = (label: string) => foldText(label).replace(/\s*[*:：]+\s*$/, '');

function drawnTexts(): Text[] {
  return allRoots().flatMap((root) => {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    const texts: Text[] = [];
    while (walker.nextNode())
      if (/\p{L}/u.test((walker.currentNode as Text).data)) texts.push(walker.currentNode as Text);
    return texts;
  });
}

/** A heading of a table with one row of data heads the cell under it. */
function valueUnder(heading: Element): string | undefined {
  const grid = gridAround(heading);
  const { headings = [], rows = [] } = grid ? drawnGrid(grid) : {};
  const column = headings.find(({ element }) => element === heading)?.column;
  if (column === undefined) return undefined;
  return rows
    .flatMap(({ cells }) => cells.flatMap((cell) => (cell.column === column ? cellText(cell.element) : [])))
    .join(', ');
}

function textAfter(start: Node): string | undefined {
  let text = '';
  for (let node = start.nextSibling; node; node = node.nextSibling) {
    if (!isElement(node)) {
      text += node instanceof Text ? node.data : '';
      continue;
    }
    const hasValue = /[^\s:：*]/.test(text);
    const isBlock = !sightOf(node)?.display.startsWith('inline') && !!sightOf(node);
    const own = matchesCss(node, FIELD) ? fieldText(node) : cellText(node);
    if (matchesCss(node, 'dt, th') || own.endsWith(':') || ((isBlock || node.localName === 'br') && hasValue)) break;
    if (matchesCss(node, 'dd, td') || (isBlock && own)) return own;
    text += own;
  }
  return tidy(text).replace(/^[:：*\s]+/, '') || undefined;
}

function valueBeside(label: Text): string | undefined {
  const wanted = bare(label.data);
  for (let at: Node = label, level = 0; level < 4; level++) {
    const under = isElement(at) && matchesCss(at, 'th, [role=columnheader]') ? valueUnder(at) : undefined;
    const value = under ?? textAfter(at);
    const outer = flatParent(at);
    if (value !== undefined || !outer || bare(visibleText(outer, MAX_LABEL_LENGTH)) !== wanted) return value;
    at = outer;
  }
  return undefined;
}

/** To be called within a pass. */
export function labelledValues(labels: string[]): (string | null)[] {
  const fields = allRoots().flatMap((root) => [...root.querySelectorAll(FIELD)].slice(0, 500));
  const names = fields.map((field) => (sightOf(field) ? bare(nameOf(field)) : ''));
  const texts = drawnTexts().map((node) => ({
    node,
    start: bare(node.data.trimStart().slice(0, MAX_LABEL_LENGTH).split(/[:：]/, 1)[0] ?? ''),
  }));
  return labels.map((label) => {
    const wanted = bare(label);
    const drawn = texts.flatMap(({ node, start }) => {
      const holder = start === wanted && flatParent(node);
      const sight = holder && sightOf(holder);
      return sight && drawsText(sight)
        ? [{ node, isAround: !!holder.closest(AROUND), isLabel: !!holder.closest('label') }]
        : [];
    });
    const field = fields[names.indexOf(wanted)];
    const own = drawn.filter(({ isAround }) => !isAround);
    if (field && own.every(({ isLabel }) => isLabel)) return fieldText(field);
    for (const { node } of own) {
      const rest = /[:：](.*\S.*)/s.exec(node.data)?.[1];
      const value = rest === undefined ? valueBeside(node) : tidy(rest);
      if (value !== undefined) return value;
    }
    return field ? fieldText(field) : null;
  });
}
