// Chromium has no way to ask which frame an iframe element holds. So the parent posts a nonce into each, and the
// frame whose content script hands that nonce to the worker is the one.
import type { NodeId } from '#shared/snapshot/marks';
import { onContentEvent } from '../browser/content-events';
import { within } from '../browser/time';
import { perTab, tabActivity, untilTab } from '../browser/watched-tabs';

const PROBE_MS = 1500;
const GREETING_MS = 400;
/** A frame that has ignored this many is not waited for again. */
const GREETINGS = 3;

export interface Frame {
  frameId: number;
  url: string;
  parentId?: number;
  /** Its iframe element. */
  owner?: NodeId;
  /** Why the site rules forbid reading it. */
  blocked?: string;
}

interface Probed {
  frameId: number;
  documentId: string;
  url: string;
}

type Greet = (frameId: number) => Promise<{ nonce: string; owner: NodeId }[]>;

const knownOf = perTab(() => ({
  /** By document: where it lies, or how many greetings it has left unanswered. */
  places: new Map<string, { parentId: number; owner: NodeId } | number>(),
  answers: new Map<string, number>(),
}));

export function startFrames(): void {
  onContentEvent('frameGreeted', ({ nonce }, { tabId, frameId }) => {
    const { answers } = knownOf(tabId);
    // The page can read the nonce and pass it on, so only its first use counts.
    if (!answers.has(nonce)) answers.set(nonce, frameId);
    tabActivity.emit(tabId);
  });
}

async function probe(tabId: number): Promise<Probed[]> {
  const probing = chrome.scripting
    .executeScript({ target: { tabId, allFrames: true }, injectImmediately: true, func: () => location.href })
    .catch(() => undefined);
  const results = await within(probing, PROBE_MS);
  if (results) return results.map(({ frameId, documentId, result }) => ({ frameId, documentId, url: result ?? '' }));
  // One hung frame holds up that probe. This list never waits, though it misses blob: frames.
  const listed = (await chrome.webNavigation.getAllFrames({ tabId })) ?? [];
  return listed.filter(
    ({ frameId, errorOccurred, documentLifecycle }) =>
      frameId === 0 || (!errorOccurred && documentLifecycle === 'active'),
  );
}

async function findPlaces(tabId: number, frames: Probed[], unplaced: Probed[], greet: Greet): Promise<void> {
  const { places, answers } = knownOf(tabId);
  const greetFrom = async ({ frameId }: Probed) => {
    const sent =
      (await within(
        greet(frameId).catch(() => undefined),
        PROBE_MS,
      )) ?? [];
    return sent.map((greeting) => ({ ...greeting, parentId: frameId }));
  };
  // The first round gives the new frames their content script, so that they can hear the second.
  await Promise.all(unplaced.map(greetFrom));
  answers.clear();
  const greetings = (await Promise.all(frames.map(greetFrom))).flat();
  const placeOf = ({ frameId }: Probed) => greetings.find(({ nonce }) => answers.get(nonce) === frameId);
  await untilTab(tabId, () => unplaced.every(placeOf), GREETING_MS);
  const listed = (await chrome.webNavigation.getAllFrames({ tabId })) ?? [];
  for (const frame of unplaced) {
    const place = placeOf(frame);
    const parentId = listed.find(({ frameId }) => frameId === frame.frameId)?.parentFrameId ?? place?.parentId;
    const isTrue = place && place.parentId === parentId;
    places.set(
      frame.documentId,
      isTrue ? { parentId: place.parentId, owner: place.owner } : Number(places.get(frame.documentId) ?? 0) + 1,
    );
  }
}

/** The top frame, then each frame after its parent. */
export async function listFrames(tabId: number, greet: Greet): Promise<Frame[]> {
  const probed = await probe(tabId);
  const { places } = knownOf(tabId);
  for (const documentId of places.keys())
    if (!probed.some((frame) => frame.documentId === documentId)) places.delete(documentId);
  const unplaced = probed.filter(({ frameId, documentId }) => {
    const place = places.get(documentId) ?? 0;
    return frameId !== 0 && typeof place === 'number' && place < GREETINGS;
  });
  if (unplaced.length > 0) await findPlaces(tabId, probed, unplaced, greet);
  const frames: Frame[] = [{ frameId: 0, url: probed.find(({ frameId }) => frameId === 0)?.url ?? '' }];
  for (const parent of frames) {
    for (const { frameId, documentId, url } of probed) {
      const place = places.get(documentId);
      if (typeof place === 'object' && place.parentId === parent.frameId) frames.push({ frameId, url, ...place });
    }
  }
  return frames;
}
