// What a client has been shown of a tab. It decides what is worth saying; the page itself is always read anew.
import { LANDMARKS } from '#shared/snapshot/folds';
import { plainText } from '#shared/snapshot/lines';
import type { NodeId } from '#shared/snapshot/marks';
import { isChrome } from '#shared/snapshot/rank';
import { type Entry, textOf } from '#shared/snapshot/entries';
import { type Control, isControl, isField } from '#shared/snapshot/tree';
import type { ClientTab } from '../clients/client';

const VIEWS_KEPT = 4;
const MAX_NAVIGATION_LINES = 2000;
/** Fewer links than this cost less to repeat than to ask for. */
const MIN_FOLDED_LINKS = 12;
const MIN_KNOWN_SHARE = 0.8;

export interface SeenView {
  entries: Entry[];
  /** For a view that is not a choice of the page's lines. */
  lines?: string[];
}

export class Memory {
  /** The whole page, as last read. */
  latest: Entry[] | undefined;
  /** How often lines of each shape or key have changed while the agent did nothing. */
  readonly ticks = new Map<string, number>();
  readonly #shown = new Set<string>();
  readonly #views = new Map<string, SeenView>();

  readonly documentToken: string;

  constructor(documentToken: string) {
    this.documentToken = documentToken;
  }

  noteShown(entries: Entry[]): void {
    for (const entry of entries) this.#shown.add(textOf({ ...entry, sign: undefined }));
  }

  wasShown(entry: Entry): boolean {
    return this.#shown.has(textOf(entry));
  }

  control(node: NodeId): Control | undefined {
    for (const { line } of this.latest ?? []) {
      for (const part of line.parts) if (isControl(part) && part.id === node) return part;
    }
    return undefined;
  }

  /** Keeps `view` as the latest of its kind, and gives the one before it. */
  swapView(kind: string, view: SeenView): SeenView | undefined {
    const before = this.#views.get(kind);
    this.#views.delete(kind);
    this.#views.set(kind, view);
    for (const old of [...this.#views.keys()].slice(0, -VIEWS_KEPT)) this.#views.delete(old);
    return before;
  }
}

const memories = new WeakMap<ClientTab, Memory>();

/** A new document starts with a new memory. */
export function memoryOf(tab: ClientTab, documentToken?: string): Memory {
  const known = memories.get(tab);
  const memory =
    known && (!documentToken || known.documentToken === documentToken) ? known : new Memory(documentToken ?? '');
  memories.set(tab, memory);
  return memory;
}

export function forgetViews(tab: ClientTab): void {
  memories.delete(tab);
}

const navigations = new WeakMap<ClientTab, { url: string; lines: Set<string> }>();

function navigationText(entry: Entry): string | undefined {
  const controls = entry.line.parts.filter(isControl);
  if (!isChrome(entry) || entry.line.kind === 'alert' || controls.some(({ role }) => isField(role))) return undefined;
  return plainText(entry.line.parts);
}

/** Who has `asked` for the same page again wants all of it, unlike one whom an action has `led` back to it. */
export type Arrival = 'asked' | 'led';

/** The lines of navigation that an earlier page of this site has shown, if they are many. */
export function repeatedNavigation(tab: ClientTab, url: string, entries: Entry[], arrival: Arrival): Set<Entry> {
  const earlier = navigations.get(tab);
  if (!earlier || (earlier.url === url && arrival === 'asked') || originOf(earlier.url) !== originOf(url))
    return new Set();
  const regions = Map.groupBy(entries.filter(isChrome), ({ path }) => path.findLast(({ role }) => LANDMARKS.has(role)));
  const isKnown = (entry: Entry) => earlier.lines.has(navigationText(entry) ?? '\n');
  // Folding a line here and there would save nothing.
  const repeated = [...regions.values()].flatMap((lines) =>
    lines.filter(isKnown).length >= lines.length * MIN_KNOWN_SHARE ? lines.filter(isKnown) : [],
  );
  const links = repeated.reduce((count, { line }) => count + line.parts.filter(isControl).length, 0);
  return new Set(links >= MIN_FOLDED_LINKS ? repeated : []);
}

export function noteNavigation(tab: ClientTab, url: string, shown: Entry[]): void {
  const earlier = navigations.get(tab);
  const kept = earlier && originOf(earlier.url) === originOf(url) ? [...earlier.lines] : [];
  const lines = [...kept, ...shown.flatMap((entry) => navigationText(entry) ?? [])];
  navigations.set(tab, { url, lines: new Set(lines.slice(-MAX_NAVIGATION_LINES)) });
}

function originOf(url: string): string {
  return url.split('/', 3).join('/');
}
