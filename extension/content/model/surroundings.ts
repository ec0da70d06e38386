// What styles the whole page at once: its style sheets, its window and its address.
import { perPass } from '../dom/pass';
import { allRoots } from '../dom/tree';
import { type ChangeLog, changeLog, keptWithLog } from './change-log';

const MEDIA = ['(prefers-color-scheme: dark)', '(prefers-reduced-motion)', '(pointer: coarse)', 'print'];

const rootsOf = perPass((page: Document) => allRoots(page));
const foreignSheets = new WeakSet<CSSStyleSheet>();
const lastSeen = keptWithLog(() => new WeakMap<Node, unknown[]>());

/** Replacing a sheet's text makes new rules, so its first and last stand for all. */
function marksOfSheet(sheet: CSSStyleSheet): unknown[] {
  try {
    const rules = foreignSheets.has(sheet) ? [] : sheet.cssRules;
    return [sheet, sheet.disabled, rules.length, rules[0], rules[rules.length - 1]];
  } catch {
    foreignSheets.add(sheet);
    return marksOfSheet(sheet);
  }
}

function marksOf(root: Document | ShadowRoot): unknown[] {
  const sheets = [...root.styleSheets, ...root.adoptedStyleSheets].flatMap(marksOfSheet);
  if (root !== document) return sheets;
  const media = MEDIA.map((query) => matchMedia(query).matches);
  return [...sheets, ...media, innerWidth, innerHeight, location.pathname, location.hash, document.designMode];
}

/** Marks all under a root as restyled if its surroundings have changed. To be called before a reading begins. */
export function checkSurroundings(log: ChangeLog): void {
  for (const root of log.roots) {
    const [before, now] = [lastSeen(log).get(root), marksOf(root)];
    lastSeen(log).set(root, now);
    if (!before || (before.length === now.length && now.every((mark, index) => mark === before[index]))) continue;
    log.restyle(root instanceof ShadowRoot ? root.host : (root.documentElement ?? root));
  }
}

export function watchRoot(log: ChangeLog, root: ShadowRoot): void {
  if (log.roots.has(root)) return;
  log.watch(root);
  lastSeen(log).set(root, marksOf(root));
}

/** The document and its shadow roots. Looking for those visits every element, which a page that has shown none is spared. */
export const drawnRoots = (): (Document | ShadowRoot)[] =>
  changeLog().roots.size > 1 ? rootsOf(document) : [document];
