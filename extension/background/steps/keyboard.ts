import type { ActApi } from '#messages/act';
import type { ResultOf } from '#messages/rpc';
import type { Keystroke } from '#shared/input/keys';
import { PillionError } from '#shared/protocol/errors';
import type { NodeId } from '#shared/snapshot/marks';
import { Detached, isAttached } from '../browser/debugger';
import { sendKey, sendText } from '../browser/real-input';
import { sleep } from '../browser/time';
import type { Page } from '../clients/page';
import { hasRealInput, noteDebuggerRefused } from './input-mode';

/** The focused element, in whichever frame it is. */
export async function focusedIn(page: Page): Promise<ResultOf<ActApi['focused']>> {
  let focused = await page.ask(0, 'focused', {});
  while (focused.isFrame) {
    const { node } = focused;
    const frame = (await page.frames()).find(({ owner }) => owner === node);
    if (frame?.blocked) throw new PillionError('not_allowed', frame.blocked);
    if (!frame) throw new PillionError('unsupported', 'The focus is in a frame that cannot be read. Give a target.');
    focused = await page.ask(frame.frameId, 'focused', {});
  }
  return focused;
}

/** `where` is the focused element or its frame. */
export async function pressKeys(page: Page, where: number | NodeId, strokes: Keystroke[]): Promise<void> {
  const { tab, call } = page;
  if (!(await hasRealInput(page))) return page.ask(where, 'pressInPage', { strokes });
  await page.ask(where, 'countKeys', {});
  let sent = 0;
  try {
    for (const stroke of strokes) {
      call.signal.throwIfAborted();
      if (!isAttached(tab.id)) throw new Detached(false);
      await sendKey(tab.id, stroke);
      sent++;
    }
  } catch (error) {
    if (!(error instanceof Detached)) throw error;
    // A password manager adds its frame as a field takes focus. The page knows which keys it got.
    noteDebuggerRefused(page);
    await sleep(150, call.signal);
    const arrived = await page.ask(where, 'takeKeyCount', {});
    if (arrived < sent) throw error;
    await page.ask(where, 'pressInPage', { strokes: strokes.slice(arrived) });
  }
}

export async function insertText(page: Page, frameId: number, text: string): Promise<void> {
  if (await hasRealInput(page)) await sendText(page.tab.id, text);
  else await page.ask(frameId, 'insertInPage', { text });
}
