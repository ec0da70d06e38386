// What one call has done to its page so far, from which follows what is worth waiting for.
import { homeOf, type NodeId } from '#shared/snapshot/marks';
import { loadOf } from '../browser/loading';
import type { Page } from '../clients/page';
import { submitReleased } from '../guard/traps';

export interface Watch {
  /** When the call first acted, if it has. */
  since?: number;
  /** When its latest input began and ended. */
  inputStartedAt: number;
  inputEndedAt: number;
  /** The tab's count of documents when the call began. */
  documents: number;
  /** The top frame, and those that were acted in. */
  frameIds: Set<number>;
}

const watches = new WeakMap<Page, Watch>();

export function watchOf(page: Page): Watch {
  const watch = watches.get(page) ?? {
    inputStartedAt: 0,
    inputEndedAt: 0,
    documents: loadOf(page.tab.id).documents,
    frameIds: new Set([0]),
  };
  watches.set(page, watch);
  return watch;
}

export function hasNewDocument(page: Page): boolean {
  return loadOf(page.tab.id).documents !== watchOf(page).documents;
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
  if (!watch.frameIds.has(frameId)) page.ask(frameId, 'watchChanges', {}).catch(() => {});
  watch.frameIds.add(frameId);
  try {
    return await input();
  } finally {
    watch.inputEndedAt = Date.now();
  }
}
