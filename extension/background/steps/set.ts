import type { LostField, Wanted } from '#messages/fields';
import { hasCode, PillionError } from '#shared/protocol/errors';
import { homeOf, mark, type NodeId } from '#shared/snapshot/marks';
import type { ClientTab } from '../clients/client';
import type { Page } from '../clients/page';
import { upload } from './upload';

const framesToRecheck = new WeakMap<ClientTab, Set<number>>();

/** Sets the field at or next to `node`. Gives a note if the page took the value in another form. */
export async function setField(
  page: Page,
  node: NodeId,
  { files, value, values }: Wanted & { files?: string[] },
): Promise<string | undefined> {
  if ([files, value, values].filter((given) => given !== undefined).length !== 1) {
    throw new PillionError('bad_args', 'Give exactly one of value, values and files. Nothing was changed.');
  }
  if (files) return upload(page, node, files);

  const wanted = { value, values };
  const { note, frame } = await page.ask(node, 'setField', { node, wanted });
  if (frame) return setInFrame(page, frame, wanted);
  recheckLater(page, homeOf(node).frameId);
  return note;
}

/** After the page has settled: the fields set since the last recheck that no longer hold their value. */
export async function recheckFields(page: Page): Promise<LostField[]> {
  const frames = [...(framesToRecheck.get(page.tab) ?? [])];
  framesToRecheck.delete(page.tab);
  const lost = await Promise.all(
    frames.map((frameId) => page.ask(frameId, 'recheckFields', {}).catch(unlessOutOfReach)),
  );
  return lost.flat();
}

async function setInFrame(page: Page, owner: NodeId, wanted: Wanted): Promise<string | undefined> {
  const frame = (await page.frames()).find((candidate) => candidate.owner === owner);
  if (!frame)
    throw new PillionError('not_found', `The field is in frame ${mark(owner)}, which has not loaded. Try again.`);
  if (frame.blocked) throw new PillionError('not_allowed', frame.blocked);
  const { note } = await page.ask(frame.frameId, 'setField', { wanted });
  recheckLater(page, frame.frameId);
  return note;
}

function recheckLater({ tab }: Page, frameId: number): void {
  framesToRecheck.set(tab, (framesToRecheck.get(tab) ?? new Set<number>()).add(frameId));
}

/** A frame that has gone, or that a dialog blocks, has nothing to read. The outcome reports either. */
function unlessOutOfReach(error: unknown): LostField[] {
  if (hasCode(error, 'stale_ref', 'dialog_open', 'unknown_outcome')) return [];
  throw error;
}
