import type { LostField, SetResult, Wanted } from '#messages/fields';
import { hasCode, PillionError } from '#shared/protocol/errors';
import { homeOf, mark, type NodeId } from '#shared/snapshot/marks';
import type { Call } from '../clients/call';
import type { Page } from '../clients/page';
import { upload } from './upload';

const framesToRecheck = new WeakMap<Call, Set<number>>();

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
  const { note, frame } = await setIn(page, homeOf(node).frameId, node, wanted);
  return frame ? setInFrame(page, frame, wanted) : note;
}

/** After the page has settled: the fields set since the last recheck that no longer hold their value. */
export async function recheckFields(page: Page): Promise<LostField[]> {
  const frames = [...(framesToRecheck.get(page.call) ?? [])];
  framesToRecheck.delete(page.call);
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
  return (await setIn(page, frame.frameId, undefined, wanted)).note;
}

function setIn(page: Page, frameId: number, node: NodeId | undefined, wanted: Wanted): Promise<SetResult> {
  const frames = framesToRecheck.get(page.call) ?? new Set<number>();
  const isFirst = !frames.has(frameId);
  framesToRecheck.set(page.call, frames.add(frameId));
  return page.ask(node ?? frameId, 'setField', { node, wanted, isFirst });
}

/** A frame that has gone, or that a dialog blocks, has nothing to read. The outcome reports either. */
function unlessOutOfReach(error: unknown): LostField[] {
  if (hasCode(error, 'stale_ref', 'dialog_open', 'unknown_outcome')) return [];
  throw error;
}
