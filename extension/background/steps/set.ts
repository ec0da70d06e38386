import type { LostField, SetResult, Wanted } from '#messages/fields';
import { hasCode, PillionError } from '#shared/protocol/errors';
import { homeOf, mark, type NodeId } from '#shared/snapshot/marks';
import { ownedState } from '../clients/owner';
import type { Page } from '../clients/page';
import { resolveSecrets } from '../guard/secrets';
import { upload } from './upload';
import { acting, watchOf } from './watch';

type Said = Omit<SetResult, 'frame'>;

/** The frames in which fields have been edited since they were last read back. */
const framesToRecheck = ownedState((_: Page) => new Set<number>());

export function expectRecheck(page: Page, frameId: number): void {
  framesToRecheck(page).add(frameId);
}

/** Whether this is the first `set` in a frame since its fields were read back. Asking makes the next one a later one. */
function isFirstSet(page: Page, frameId: number): boolean {
  const { editedFrames } = watchOf(page);
  const isFirst = !editedFrames.has(frameId);
  editedFrames.add(frameId);
  return isFirst;
}

/** Sets the field at or next to `node`. */
export async function setField(
  page: Page,
  node: NodeId,
  { files, ...wanted }: Wanted & { files?: string[] },
): Promise<Said> {
  if (files) return { note: await upload(page, node, files) };
  const { frame, ...said } = await setIn(page, homeOf(node).frameId, node, wanted);
  return frame ? setInFrame(page, frame, wanted) : said;
}

/** After the page has settled: the fields that no longer hold what was set, and others that lost what they held. */
export async function recheckFields(page: Page): Promise<{ lost: LostField[]; overwritten: string[] }> {
  const frames = [...framesToRecheck(page)];
  const { editedFrames } = watchOf(page);
  const answers = await Promise.all(
    frames.map((frameId) =>
      page.ask(frameId, 'endEdits', { hasSet: editedFrames.has(frameId) }).catch(unlessOutOfReach),
    ),
  );
  framesToRecheck(page).clear();
  editedFrames.clear();
  return {
    lost: answers.flatMap((answer) => answer?.lost ?? []),
    overwritten: answers.flatMap((answer) => answer?.overwritten ?? []),
  };
}

async function setInFrame(page: Page, owner: NodeId, wanted: Wanted): Promise<Said> {
  const frame = (await page.frames()).find((candidate) => candidate.owner === owner);
  if (!frame)
    throw new PillionError('not_found', `The field is in frame ${mark(owner)}, which has not loaded. Try again.`);
  if (frame.blocked) throw new PillionError('not_allowed', frame.blocked);
  return setIn(page, frame.frameId, undefined, wanted);
}

/** Secrets are put in last, for the very frame that gets them. */
async function setIn(
  page: Page,
  frameId: number,
  node: NodeId | undefined,
  { value, values, ...rest }: Wanted,
): Promise<SetResult> {
  const resolve = (text: string) => resolveSecrets(page, frameId, text);
  const wanted = {
    ...rest,
    value: value && (await resolve(value)),
    values: values && (await Promise.all(values.map(resolve))),
  };
  expectRecheck(page, frameId);
  const isFirst = isFirstSet(page, frameId);
  return acting(page, frameId, () => page.ask(node ?? frameId, 'setField', { node, wanted, isFirst }));
}

/** A frame that has gone, or that a dialog blocks, has nothing to read. The outcome reports either. */
function unlessOutOfReach(error: unknown): undefined {
  if (hasCode(error, 'stale_ref', 'dialog_open', 'unknown_outcome')) return undefined;
  throw error;
}
