// Follows a path such as `Garden / Hoses` through a cascading menu or a tree, opening each branch on the way.
import { PillionError } from '#shared/protocol/errors';
import { matchOption, nearestLabels } from '#shared/values/options';
import { hoverInPage } from '../../act/synthetic';
import { flatContains, matchesCss } from '../../dom/tree';
import { descendants, hintsOf, lineage } from '../elements';
import { enter, fire, soon } from '../events';
import { listed, theOption } from '../failures';
import type { FieldDriver } from '../field-driver';
import { piecesOf } from '../pieces';
import type { Row } from './rows';

const OPENER = /switcher|expand|toggle|caret|chevron|arrow|twistie|twisty|disclosure/i;
const BRANCH = '[aria-expanded], [aria-haspopup]:not([aria-haspopup=false])';
const REDRAW_MS = 150;

export function isBranch({ element }: Row): boolean {
  return matchesCss(element, BRANCH) && element.getAttribute('aria-haspopup') !== 'false';
}

/** The innermost thing that holds the row and another. */
function listOf(row: Row, rows: Row[]): Element {
  const list = row.element.parentElement?.closest('ul, ol, [role=menu], [role=listbox], [role=tree], [role=group]');
  const others = rows.filter((other) => other.element !== row.element);
  return (
    list ?? lineage(row.element).find((outer) => others.some(({ element }) => outer.contains(element))) ?? row.element
  );
}

function depthOf({ element }: Row): number {
  return Number(element.ariaLevel) * 1000 || Math.round(piecesOf(element)[0]?.box.left ?? 0);
}

function shallowest(rows: Row[]): Row[] {
  const depths = rows.map(depthOf);
  const least = Math.min(...depths);
  // Rows of one level may differ by an icon. A row's children come after it, so the first is never one of those.
  const limit = Math.max(least, depths[0] ?? 0) + 4;
  return rows.filter((_, index) => (depths[index] ?? 0) <= limit);
}

/** In a tree they follow it, indented or nested. In a cascade they are a list of their own. */
function childrenOf(trail: Row[], rows: Row[]): Row[] {
  const parent = trail.at(-1);
  if (!parent) return shallowest(rows.filter((row) => rows[0] && listOf(row, rows) === listOf(rows[0], rows)));
  const nested = rows.filter(({ element }) => element !== parent.element && flatContains(parent.element, element));
  if (nested.length > 0) return shallowest(nested);

  const later = rows.slice(rows.findIndex(({ element }) => element === parent.element) + 1);
  const lists = trail.map((row) => listOf(row, rows));
  const isInTree =
    matchesCss(parent.element, '[role=treeitem]') || (later[0] && depthOf(later[0]) > depthOf(parent) + 4);
  if (isInTree) {
    const end = later.findIndex((row) => depthOf(row) <= depthOf(parent) + 4);
    return shallowest(end < 0 ? later : later.slice(0, end));
  }
  const outside = rows.filter((row) => !lists.includes(listOf(row, rows)));
  return outside.filter((row) => outside[0] && listOf(row, rows) === listOf(outside[0], rows));
}

/** A click on a branch of a tree would choose it, so its own opener comes first. */
function waysToOpen({ element }: Row, driver: FieldDriver) {
  const isTreeItem = matchesCss(element, '[role=treeitem]');
  const own = descendants(element, (part) => matchesCss(part, '[role=group], [role=treeitem]'));
  const opener = own.findLast((part) => OPENER.test(hintsOf(part)) && !part.textContent.trim());
  const byKey = () => {
    enter(element);
    driver.keyInPage(element, 'ArrowRight');
  };
  const byClick = () => driver.clickInPage(piecesOf(element)[0]?.element ?? element);
  if (isTreeItem) return [() => opener !== undefined && driver.clickInPage(opener), byKey, byClick];
  return [byClick, () => hoverInPage(element), () => driver.hover(element), byKey];
}

/** A long level is drawn only in part. */
async function scrollThrough(level: () => Row[], isFound: () => boolean, driver: FieldDriver): Promise<void> {
  const [first] = level();
  const scroller =
    first &&
    lineage(first.element, 6).find(
      (outer) => outer.scrollHeight > outer.clientHeight + 8 && getComputedStyle(outer).overflowY !== 'visible',
    );
  for (let before = -1; scroller && !isFound() && scroller.scrollTop !== before; ) {
    before = scroller.scrollTop;
    scroller.scrollBy({ top: scroller.clientHeight * 0.75, behavior: 'instant' });
    fire(scroller, 'scroll');
    await soon(driver, isFound, REDRAW_MS);
  }
}

/** Gives the row at the end of the path, without choosing it. */
export async function followPath(path: string[], rows: () => Row[], driver: FieldDriver): Promise<Row> {
  let trail: Row[] = [];
  // Opening a branch may draw all rows anew.
  const refreshed = (now: Row[]) =>
    trail.reduce<Row[]>((found, old) => {
      const same = now.find(({ element, label }) => element === old.element && label === old.label);
      return [...found, same ?? childrenOf(found, now).find(({ label }) => label === old.label) ?? old];
    }, []);
  const level = () => {
    const now = rows();
    trail = refreshed(now);
    return childrenOf(trail, now);
  };

  for (const [depth, name] of path.entries()) {
    const isFound = () => matchOption(name, level()).found.length > 0;
    const parent = trail.at(-1);
    const isOpen = () => parent?.element.ariaExpanded === 'true' && level().length > 0;
    if (parent && !isOpen()) {
      const before = level()
        .map(({ label }) => label)
        .join();
      // The list beside a cascade's row may still be that of another row.
      const hasOpened = () =>
        level().length > 0 &&
        (isFound() ||
          level()
            .map(({ label }) => label)
            .join() !== before);
      const opening = waysToOpen(parent, driver).map(
        (way, index) => () => (index === 0 || parent.element.ariaExpanded !== 'true') && way(),
      );
      await driver.tryInTurn(opening, async () => {
        await driver.settle();
        return soon(driver, hasOpened);
      });
    }
    if (!isFound()) await scrollThrough(level, isFound, driver);
    if (!isFound()) {
      const near = nearestLabels(
        name,
        level().map(({ label }) => label),
      );
      const offered = near.length > 0 ? `Nearest there: ${listed(near)}.` : 'Nothing opened there.';
      throw new PillionError(
        'not_found',
        `Part ${depth + 1} of the path is no option, and the field keeps its value. ${offered}`,
      );
    }
    const options = level();
    // A branch that cannot be chosen can still be opened.
    trail.push(
      theOption(name, depth < path.length - 1 ? options.map((row) => ({ ...row, disabled: false })) : options),
    );
  }
  return trail.at(-1) as Row;
}
