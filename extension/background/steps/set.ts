import type { LostField, SetResult, Wanted } from '#messages/fields';
import { hasCode, PillionError } from '#shared/protocol/errors';
import { homeOf, mark, type NodeId } from '#shared/snapshot/marks';
import type { Call } from '../clients/call';
import type { Page } from '../clients/page';
import { resolveSecrets } from '../guard/secrets';
import { upload } from './upload';

const framesToRecheck = new WeakMap<Call, Set<number>>();

/** Sets the field at or next to `node`. Gives a note if the page took the value in another form. */
export async function setField(
  page: Page,
  node: NodeId,
  { files, value, values }: Wanted & { files?: string[] },
): Promise<string | undefined> {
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

/** Secrets are put in last, for the very frame that gets them. */
async function setIn(
  page: Page,
  frameId: number,
  node: NodeId | undefined,
  { value, values }: Wanted,
): Promise<SetResult> {
  const resolve = (text: string) => resolveSecrets(page, frameId, text);
  const wanted = { value: value && (await resolve(value)), values: values && (await Promise.all(values.map(resolve))) };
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
