// One tree for a whole tab: each frame's own capture, put in the place of its element.
import { maskSecrets } from '#shared/policy/mask';
import { openFold } from '#shared/snapshot/folds';
import { homeOf, type NodeId } from '#shared/snapshot/marks';
import { type Entry, sectionOf, entriesOf } from '#shared/snapshot/entries';
import { type Block, isControl, isRegion, type Region } from '#shared/snapshot/tree';
import { within } from '../browser/time';
import type { Frame, Page } from '../clients/page';
import { type FrameCaptures, findListeners } from './listeners';

/** A frame that hangs must not hold up the page around it. */
const FRAME_MS = 3000;

export interface Look {
  entries: Entry[];
  documentToken: string;
}

export async function look(
  page: Page,
  { scope, byText, forSearch = false }: { scope?: NodeId; byText?: boolean; forSearch?: boolean } = {},
): Promise<Look> {
  const fold = scope === undefined ? undefined : openFold(scope);
  const ask = () => page.ask(fold?.element ?? 0, 'capture', { scope: fold?.element, byText, addresses: forSearch });
  const inFrames: FrameCaptures = new Map();
  const captureAll = async () => {
    const top = await ask();
    if (framesIn(top.root).length > 0) await fillFrames(page, top.root, await page.frames(), forSearch, inFrames);
    return top;
  };
  let captured = await captureAll();
  const found = scope ? undefined : await findListeners(page, captured, inFrames);
  if (found === 'in frames') inFrames.clear();
  if (found) captured = await captureAll();
  const { root, section } = captured;
  // Before anything is shortened or searched, which could let part of a secret out.
  mask(root, [...page.call.settings.secrets.map(({ value }) => value), ...captured.secrets]);
  const all = entriesOf(root, { split: !forSearch || fold?.isFold });
  const entries = section === undefined ? (fold?.pick(all) ?? all) : sectionOf(all, section);
  return {
    entries: fold?.isFold ? entries.map((entry) => ({ ...entry, behind: false })) : entries,
    documentToken: homeOf(root.id).documentToken,
  };
}

function framesIn(region: Region, found: Region[] = []): Region[] {
  for (const child of region.children) {
    if (isRegion(child) && child.role === 'frame') found.push(child);
    else if (isRegion(child)) framesIn(child, found);
  }
  return found;
}

async function fillFrames(
  page: Page,
  root: Region,
  frames: Frame[],
  addresses: boolean,
  known: FrameCaptures,
): Promise<void> {
  const captureOf = async (frameId: number) => {
    if (!known.has(frameId)) {
      const asked = page.ask(frameId, 'capture', { addresses }).catch(() => undefined);
      known.set(frameId, await within(asked, FRAME_MS, page.call.signal));
    }
    return known.get(frameId);
  };
  const fill = async (region: Region) => {
    const frame = frames.find(({ owner }) => owner === region.id);
    const captured = frame && !frame.blocked ? await captureOf(frame.frameId) : undefined;
    if (!captured) {
      region.note = frame?.blocked
        ? 'not read: its site is not allowed'
        : frame
          ? 'not read: it does not answer'
          : 'not read: not loaded, or closed to extensions';
      return;
    }
    await fillFrames(page, captured.root, frames, addresses, known);
    mask(captured.root, captured.secrets);
    Object.assign(region, {
      children: captured.root.children,
      note: captured.root.note ?? (captured.root.children.length === 0 ? 'empty so far' : undefined),
      frameId: frame?.frameId,
    });
  };
  await Promise.all(framesIn(root).map(fill));
}

function mask(block: Block, secrets: string[]): void {
  if (secrets.length === 0) return;
  const masked = (text: string) => maskSecrets(text, secrets);
  if (isRegion(block)) {
    block.name &&= masked(block.name);
    for (const child of block.children) mask(child, secrets);
    return;
  }
  block.parts = block.parts.map((part) => {
    if (!isControl(part)) return masked(part);
    return {
      ...part,
      name: masked(part.name),
      value: part.value && masked(part.value),
      href: part.href && masked(part.href),
    };
  });
}
