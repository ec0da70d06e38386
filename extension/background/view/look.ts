// One tree for a whole tab: each frame's own capture, put in the place of its element.
import type { CaptureRequest } from '#messages/view';
import { applyDelta } from '#shared/snapshot/delta';
import { type Entry, entriesOf, sectionOf } from '#shared/snapshot/entries';
import { openFold } from '#shared/snapshot/folds';
import { homeOf, type NodeId } from '#shared/snapshot/marks';
import { isRegion, type Region } from '#shared/snapshot/tree';
import { within } from '../browser/time';
import type { ClientTab } from '../clients/client';
import { ownedState } from '../clients/owner';
import type { Frame, Page } from '../clients/page';
import { findListeners, type FrameCapture } from './listeners';
import { Masker } from './masker';

/** A frame that hangs must not hold up the page around it. */
const FRAME_MS = 3000;

export interface Look {
  entries: Entry[];
  documentToken: string;
  /** Whether a frame gave this line from what it had kept. Such a line may be counted, but not printed. */
  isRemembered(entry: Entry): boolean;
}

interface LookRequest {
  scope?: NodeId;
  byText?: boolean;
  forSearch?: boolean;
  /** Lets the frames use what they have kept, except for these lines. Without it, all is read afresh. */
  reread?: Entry[];
}

const keptOf = ownedState((_tab: ClientTab) => ({
  /** By frame: its last tree, from which it sends the next as a difference. */
  trees: new Map<number, { revision: string; root: Region }>(),
  masker: new Masker(),
  /** The lines of the last tree, for a look that finds it unchanged. */
  flat: { root: undefined as Region | undefined, settings: '', entries: [] as Entry[] },
}));

export async function look(page: Page, { scope, byText, forSearch = false, reread }: LookRequest = {}): Promise<Look> {
  const fold = scope === undefined ? undefined : openFold(scope);
  let wanted = reread;
  const requestTo = (frameId: number): CaptureRequest => ({
    addresses: forSearch,
    reread: wanted?.filter((entry) => entry.frameId === frameId).map(({ anchor }) => anchor),
  });
  const inFrames = new Map<number, FrameCapture | undefined>();
  const captureAll = async () => {
    const top = await (fold
      ? captureFrame(page, homeOf(fold.element).frameId, { scope: fold.element, byText, addresses: forSearch })
      : captureFrame(page, 0, requestTo(0)));
    let frames: Promise<Frame[]> | undefined;
    const root = await withFrames(top.root, async (region) => {
      const frame = (await (frames ??= page.frames())).find(({ owner }) => owner === region.id);
      if (frame && !frame.blocked && !inFrames.has(frame.frameId)) {
        const asked = captureFrame(page, frame.frameId, requestTo(frame.frameId)).catch(() => undefined);
        inFrames.set(frame.frameId, await within(asked, FRAME_MS, page.call.signal));
      }
      return { frame, captured: frame && inFrames.get(frame.frameId) };
    });
    return { top, root, all: [top, ...[...inFrames.values()].filter((each) => each !== undefined)] };
  };
  let { top, root, all } = await captureAll();
  const found = scope ? undefined : await findListeners(page, all);
  if (found === 'in frames') inFrames.clear();
  // The frames have marked where the listeners are, and the rest has only just been read.
  wanted ??= [];
  if (found) ({ top, root, all } = await captureAll());

  const { trees, masker, flat } = keptOf(page.tab);
  if (!scope) for (const frameId of trees.keys()) if (frameId !== 0 && !inFrames.has(frameId)) trees.delete(frameId);
  // Before anything is shortened or searched, which could let part of a secret out.
  const secrets = [...page.call.settings.secrets.map(({ value }) => value), ...all.flatMap(({ secrets }) => secrets)];
  const split = !forSearch || !!fold?.isFold;
  const settings = JSON.stringify([split, secrets]);
  const isKnown = flat.root === root && flat.settings === settings;
  const lines = isKnown ? flat.entries : entriesOf(masker.mask(root, secrets), { split });
  if (!scope) Object.assign(flat, { root, settings, entries: lines });
  const entries = top.section === undefined ? (fold?.pick(lines) ?? lines) : sectionOf(lines, top.section);
  const read = new Map(all.flatMap(({ root, read }) => (read ? [[homeOf(root.id).frameId, new Set(read)]] : [])));
  return {
    entries: fold?.isFold ? entries.map((entry) => ({ ...entry, behind: false })) : entries,
    documentToken: homeOf(root.id).documentToken,
    isRemembered: ({ frameId, anchor }) => !!reread && anchor !== 0 && read.get(frameId)?.has(anchor) === false,
  };
}

async function captureFrame(page: Page, frameId: number, request: CaptureRequest): Promise<FrameCapture> {
  const { trees } = keptOf(page.tab);
  const base = request.scope ? undefined : trees.get(frameId);
  const { delta, revision, ...facts } = await page.ask(frameId, 'capture', { ...request, revision: base?.revision });
  const root = applyDelta(base?.root, delta);
  if (revision) trees.set(frameId, { revision, root });
  return { ...facts, root };
}

type FrameReader = (region: Region) => Promise<{ frame?: Frame; captured?: FrameCapture }>;

function framesIn(region: Region, found: Region[] = []): Region[] {
  for (const child of region.children) {
    if (isRegion(child) && child.role === 'frame') found.push(child);
    else if (isRegion(child)) framesIn(child, found);
  }
  return found;
}

/** A copy of the tree with its frames filled in. The tree itself must stay as its frame sent it. */
async function withFrames(root: Region, readFrame: FrameReader): Promise<Region> {
  const fill = async (region: Region): Promise<[Region, Region]> => {
    const { frame, captured } = await readFrame(region);
    if (!frame || !captured) return [region, { ...region, note: `not read: ${whyUnread(frame)}`, isPartial: true }];
    const {
      children,
      isPartial,
      note = children.length === 0 ? 'empty so far' : undefined,
    } = await withFrames(captured.root, readFrame);
    return [region, { ...region, children, note, isPartial, frameId: frame.frameId }];
  };
  const filled = new Map(await Promise.all(framesIn(root).map(fill)));
  const graft = (region: Region): Region =>
    filled.get(region) ?? {
      ...region,
      children: region.children.map((child) => (isRegion(child) ? graft(child) : child)),
    };
  return filled.size > 0 ? graft(root) : root;
}

function whyUnread(frame: Frame | undefined): string {
  if (!frame) return 'not loaded, or closed to extensions';
  return frame.blocked ? 'its site is not allowed' : 'it does not answer';
}
