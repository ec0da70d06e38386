// What a client has been shown of the document in a tab. Diffs start from it.
import { changesBetween } from '#shared/snapshot/changes';
import { type Change, type Entry, textOf } from '#shared/snapshot/entries';
import type { NodeId } from '#shared/snapshot/marks';
import { TickCounter, type Ticks } from '#shared/snapshot/tickers';
import { type Control, isControl } from '#shared/snapshot/tree';
import type { ClientTab } from '../clients/client';
import { ownedState } from '../clients/owner';

const VIEWS_KEPT = 4;
/** Several chats can share one server. After this long, the next call may come from one that has seen nothing. */
export const FORGOTTEN_AFTER_MS = 5 * 60_000;

export interface SeenView {
  entries: Entry[];
  /** For a view that is not a choice of the page's lines. */
  lines?: string[];
}

export class Memory {
  readonly documentToken: string;
  /** The whole page, as it was at the last reply that showed it or its changes. */
  lastSeen: Entry[] | undefined;
  lastUrl: string | undefined;
  /** The client has seen an earlier document of this tab, and nothing of this one. */
  hasMissedLoad = false;
  usedAt = Date.now();
  /** The whole page as it was last read, shown or not. */
  #lastRead: Entry[] | undefined;
  readonly #tickCounter = new TickCounter();
  readonly #shown = new Set<string>();
  readonly #views = new Map<string, SeenView>();

  constructor(documentToken: string) {
    this.documentToken = documentToken;
  }

  noteSeen(entries: Entry[], url: string): void {
    this.lastSeen = this.#lastRead = entries;
    this.lastUrl = url;
    this.hasMissedLoad = false;
  }

  /** Takes note of what has changed by itself since the page was last read. */
  noteIdleChanges(entries: Entry[]): Ticks {
    const idle = (this.#lastRead && changesBetween(this.#lastRead, entries)) ?? [];
    this.#lastRead = entries;
    return this.#tickCounter.count(idle);
  }

  noteShown(entries: Entry[]): void {
    for (const entry of entries) this.#shown.add(textOf({ ...entry, sign: undefined }));
  }

  wasShown(entry: Entry): boolean {
    return this.#shown.has(textOf(entry));
  }

  /** Lines that scrolling has brought into the viewport, and that no reply has shown. */
  scrolledIn(before: Entry[], now: Entry[], changes: Change[]): Entry[] {
    const told = [...before.filter(({ inView }) => inView), ...changes.map(({ entry }) => entry)];
    const keys = new Set(told.map(({ key }) => key));
    const fresh = now.filter((entry) => entry.inView && !entry.behind && !keys.has(entry.key) && !this.wasShown(entry));
    return fresh.map((entry) => ({ ...entry, sign: '+' }));
  }

  control(node: NodeId): Control | undefined {
    for (const { line } of this.#lastRead ?? []) {
      for (const part of line.parts) if (isControl(part) && part.id === node) return part;
    }
    return undefined;
  }

  viewOf(kind: string): SeenView | undefined {
    return this.#views.get(kind);
  }

  keepView(kind: string, view: SeenView): void {
    this.#views.delete(kind);
    this.#views.set(kind, view);
    for (const old of [...this.#views.keys()].slice(0, -VIEWS_KEPT)) this.#views.delete(old);
  }
}

const slotOf = ownedState((_tab: ClientTab): { memory?: Memory } => ({}));

/** A new document starts with a new memory. So does a long pause, except that an outcome still tells what came in it. */
export function memoryOf(tab: ClientTab, documentToken?: string): Memory {
  const known = slotOf(tab).memory;
  if (!known) return newMemory(tab, documentToken ?? '');
  if (documentToken && known.documentToken !== documentToken)
    return Object.assign(newMemory(tab, documentToken), { hasMissedLoad: known.hasMissedLoad || !!known.lastSeen });
  if (Date.now() - known.usedAt < FORGOTTEN_AFTER_MS) return Object.assign(known, { usedAt: Date.now() });
  const { lastSeen, lastUrl, hasMissedLoad } = known;
  return Object.assign(newMemory(tab, known.documentToken), { lastSeen, lastUrl, hasMissedLoad });
}

export function newMemory(tab: ClientTab, documentToken: string): Memory {
  return (slotOf(tab).memory = new Memory(documentToken));
}
