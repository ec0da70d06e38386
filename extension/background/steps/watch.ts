// What one call has done to its page so far, from which follows what is worth waiting for.
import { homeOf, type NodeId } from '#shared/snapshot/marks';
import { injectIntoNewDocument } from '../browser/content-script';
import { onCdp, send } from '../browser/debugger';
import { loadOf } from '../browser/loading';
import { type RequestRecord, requestsOf } from '../browser/requests';
import { notifyFrame } from '../browser/notify-frame';
import { tabActivity } from '../browser/watched-tabs';
import { ownedState } from '../clients/owner';
import type { Page } from '../clients/page';
import { writeReleased } from '../guard/holds';
import { ensurePageWorld } from '../network/page-world';

export interface Watch {
  /** When the call first acted, if it has. */
  since?: number;
  /** How many inputs it has made. */
  inputs: number;
  stepStartedAt: number;
  /** When its latest input began and ended. */
  inputStartedAt: number;
  inputEndedAt: number;
  /** The tab's count of documents when the call began. */
  documents: number;
  /** The tab's log, held so that it can still be read if the tab closes. */
  requests: RequestRecord[];
  /** The top frame, and those that were acted in. */
  frameIds: Set<number>;
  /** The frames in which it has set a field since the fields were last read back. */
  editedFrames: Set<number>;
  /** Tells this call's watch in the page from that of an earlier call. */
  channel: string;
  /** What happened on the way and left no trace in the page. */
  asides: Set<string>;
}

export const watchOf = ownedState(
  (page: Page): Watch => ({
    inputs: 0,
    inputStartedAt: 0,
    inputEndedAt: 0,
    stepStartedAt: 0,
    documents: loadOf(page.tab.id).documents,
    requests: requestsOf(page.tab.id),
    frameIds: new Set([0]),
    editedFrames: new Set(),
    channel: crypto.randomUUID(),
    asides: new Set(),
  }),
);

export function hasNewDocument(page: Page): boolean {
  return loadOf(page.tab.id).documents !== watchOf(page).documents;
}

export async function watchFrame(page: Page, frameId: number): Promise<void> {
  const { channel, frameIds } = watchOf(page);
  frameIds.add(frameId);
  await ensurePageWorld({ tabId: page.tab.id, frameId });
  await page.ask(frameId, 'watchChanges', { channel });
}

/** Until the operation ends, a file chooser is caught instead of opened: it would wait on the person's screen for ever. */
export function startWatching(page: Page): void {
  const tabId = page.tab.id;
  const { asides, channel, frameIds } = watchOf(page);
  const catchChoosers = (enabled: boolean) =>
    void send(tabId, 'Page.setInterceptFileChooserDialog', { enabled }).catch(() => {});
  const noteChooser = () => asides.add('that opens a file chooser, which was kept shut: set it with files instead');
  onCdp(tabId, 'Page.fileChooserOpened', noteChooser, page.ended);
  catchChoosers(true);
  // A new document will be asked whether it has settled, and can take its script while it loads.
  tabActivity.on((id) => id === tabId && hasNewDocument(page) && void injectIntoNewDocument(tabId), page.ended);
  page.defer(() => {
    catchChoosers(false);
    for (const frameId of frameIds) void notifyFrame({ tabId, frameId }, 'endWatch', { channel });
  });
}

/** A write that the guard stopped and later lets go is the call's doing too. */
export function startWatch(): void {
  writeReleased.on(({ page, frameId, done }) => void acting(page, frameId, () => done).catch(() => {}));
}

export function noteInput(page: Page, moment: 'began' | 'ended'): void {
  const watch = watchOf(page);
  if (moment === 'ended') return void (watch.inputEndedAt = Date.now());
  watch.inputs++;
  watch.inputStartedAt = Date.now();
  // A frame tells of its input a little after it, so the page's answer counts from when the step was sent.
  watch.since ??= watch.stepStartedAt || watch.inputStartedAt;
}

/** Runs something that the page may react to. */
export async function acting<T>(page: Page, where: number | NodeId, input: () => Promise<T>): Promise<T> {
  watchOf(page).since ??= Date.now();
  noteInput(page, 'began');
  const frameId = typeof where === 'number' ? where : homeOf(where).frameId;
  if (!watchOf(page).frameIds.has(frameId)) await watchFrame(page, frameId).catch(() => {});
  try {
    return await input();
  } finally {
    noteInput(page, 'ended');
  }
}
