// What one call has done to its page so far, from which follows what is worth waiting for.
import { homeOf, type NodeId } from '#shared/snapshot/marks';
import { onCdp, send } from '../browser/debugger';
import { loadOf } from '../browser/loading';
import { type RequestRecord, requestsOf } from '../browser/requests';
import { scoped } from '../browser/time';
import type { Page } from '../clients/page';
import { submitReleased } from '../guard/traps';
import { ensurePageWorld } from '../network/page-world';

export interface Watch {
  /** When the call first acted, if it has. */
  since?: number;
  /** When its latest input began and ended. */
  inputStartedAt: number;
  inputEndedAt: number;
  /** The tab's count of documents when the call began. */
  documents: number;
  /** The tab's log, held so that it can still be read if the tab closes. */
  requests: RequestRecord[];
  /** The top frame, and those that were acted in. */
  frameIds: Set<number>;
  /** Tells this call's watch in the page from that of an earlier call. */
  channel: string;
  /** What happened on the way and left no trace in the page. */
  asides: Set<string>;
}

const watches = new WeakMap<Page, Watch>();

export function watchOf(page: Page): Watch {
  const watch = watches.get(page) ?? {
    inputStartedAt: 0,
    inputEndedAt: 0,
    documents: loadOf(page.tab.id).documents,
    requests: requestsOf(page.tab.id),
    frameIds: new Set([0]),
    channel: crypto.randomUUID(),
    asides: new Set(),
  };
  watches.set(page, watch);
  return watch;
}

export function hasNewDocument(page: Page): boolean {
  return loadOf(page.tab.id).documents !== watchOf(page).documents;
}

export async function watchFrame(page: Page, frameId: number): Promise<void> {
  const { channel, frameIds } = watchOf(page);
  frameIds.add(frameId);
  await ensurePageWorld({ tabId: page.tab.id, frameId });
  await page.ask(frameId, 'watchChanges', { channel });
}

/** For the length of `work`, a file chooser is caught instead of opened: it would wait on the person's screen for ever. */
export function watching<T>(page: Page, work: () => Promise<T>): Promise<T> {
  const { id } = page.tab;
  const { asides, channel, frameIds } = watchOf(page);
  const catchChoosers = (enabled: boolean) =>
    void send(id, 'Page.setInterceptFileChooserDialog', { enabled }).catch(() => {});
  return scoped(async (ended) => {
    onCdp(
      id,
      'Page.fileChooserOpened',
      () => asides.add('that opens a file chooser, which was kept shut: set it with files instead'),
      ended,
    );
    catchChoosers(true);
    try {
      return await work();
    } finally {
      catchChoosers(false);
      for (const frameId of frameIds) page.ask(frameId, 'endWatch', { channel }).catch(() => {});
    }
  });
}

/** A submit that the guard stopped and later lets go is the call's doing too. */
export function startWatch(): void {
  submitReleased.on(({ page, frameId, done }) => void acting(page, frameId, () => done).catch(() => {}));
}

/** Runs something that the page may react to. */
export async function acting<T>(page: Page, where: number | NodeId, input: () => Promise<T>): Promise<T> {
  const watch = watchOf(page);
  watch.inputStartedAt = Date.now();
  watch.since ??= watch.inputStartedAt;
  const frameId = typeof where === 'number' ? where : homeOf(where).frameId;
  if (!watch.frameIds.has(frameId)) await watchFrame(page, frameId).catch(() => {});
  try {
    return await input();
  } finally {
    watch.inputEndedAt = Date.now();
  }
}
