// A site's menus are shown once, and folded on its later pages.
import type { Entry } from '#shared/snapshot/entries';
import { LANDMARKS } from '#shared/snapshot/folds';
import { plainText } from '#shared/snapshot/lines';
import { isChrome } from '#shared/snapshot/rank';
import { isControl, isField } from '#shared/snapshot/tree';
import type { ClientTab } from '../clients/client';
import { ownedState } from '../clients/owner';
import { FORGOTTEN_AFTER_MS } from './memory';

const MAX_NAVIGATION_LINES = 2000;
/** Fewer links than this cost less to repeat than to ask for. */
const MIN_FOLDED_LINKS = 12;
const MIN_KNOWN_SHARE = 0.8;

/** An agent that has `asked` for the same page again wants all of it. One that an action has `led` back does not. */
export type Arrival = 'asked' | 'led';

const shownOf = ownedState((_tab: ClientTab) => ({ url: '', lines: new Set<string>(), at: 0 }));

function navigationText(entry: Entry): string | undefined {
  const controls = entry.line.parts.filter(isControl);
  if (!isChrome(entry) || entry.line.kind === 'alert' || controls.some(({ role }) => isField(role))) return undefined;
  return plainText(entry.line.parts);
}

function shownOnSite(tab: ClientTab, url: string): Set<string> {
  const originOf = (address: string) => address.split('/', 3).join('/');
  const earlier = shownOf(tab);
  return originOf(earlier.url) === originOf(url) && Date.now() - earlier.at < FORGOTTEN_AFTER_MS
    ? earlier.lines
    : new Set();
}

/** The lines of navigation that an earlier page of this site has shown, if they are many. */
export function repeatedNavigation(tab: ClientTab, url: string, entries: Entry[], arrival: Arrival): Set<Entry> {
  const shown = shownOnSite(tab, url);
  if (shown.size === 0 || (shownOf(tab).url === url && arrival === 'asked')) return new Set();
  const regions = Map.groupBy(entries.filter(isChrome), ({ path }) => path.findLast(({ role }) => LANDMARKS.has(role)));
  const isKnown = (entry: Entry) => shown.has(navigationText(entry) ?? '\n');
  // Folding a line here and there would save nothing.
  const repeated = [...regions.values()].flatMap((lines) =>
    lines.filter(isKnown).length >= lines.length * MIN_KNOWN_SHARE ? lines.filter(isKnown) : [],
  );
  const links = repeated.reduce((count, { line }) => count + line.parts.filter(isControl).length, 0);
  return new Set(links >= MIN_FOLDED_LINKS ? repeated : []);
}

export function noteNavigation(tab: ClientTab, url: string, shown: Entry[]): void {
  const lines = [...shownOnSite(tab, url), ...shown.flatMap((entry) => navigationText(entry) ?? [])];
  Object.assign(shownOf(tab), { url, lines: new Set(lines.slice(-MAX_NAVIGATION_LINES)), at: Date.now() });
}
