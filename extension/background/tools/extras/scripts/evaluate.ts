import { maskSecrets } from '#shared/policy/mask';
import { PillionError } from '#shared/protocol/errors';
import { homeOf } from '#shared/snapshot/marks';
import { estimateTokens } from '#shared/text/tokens';
import type { ArgsOf } from '#shared/tools/contract';
import type { evaluate } from '#shared/tools/extras';
import type { Frame, Page } from '../../../clients/page';
import { locate } from '../../../targets/locate';
import type { Handler } from '../../handler';
import { withPage } from '../../with-page';
import { asBlock, budgetOf, effectsOf, privateValues, withinBudget } from '../reply';
import { leaveFor, requireEval, withLeave } from './permission';
import { runScript, WouldChange } from './run';
import { placeOf, topPlace } from './worlds';

type Args = ArgsOf<typeof evaluate>;

/** More than a token stands for in practice, so the budget is what cuts a result. */
const CHARACTERS_PER_TOKEN = 20;

export const evaluateHandler: Handler<typeof evaluate> = async (args, call) => {
  requireEval(call, 'evaluate');
  return withPage(call, { tab: args.tab, target: [args.target, args.frame] }, (page) => evaluateIn(page, args));
};

async function evaluateIn(page: Page, { expression, target, frame, timeout, maxTokens }: Args): Promise<string> {
  const frames = await page.frames();
  const inFrame = frame ? await frameNamed(page, frames, frame) : undefined;
  const within = inFrame?.owner && page.call.client.refFor(inFrame.owner);
  const node = target ? (await locate(page, { target, in: within, purpose: 'read' })).node : undefined;
  const frameId = node ? homeOf(node).frameId : (inFrame?.frameId ?? 0);
  const known = await privateValues(page);
  const budget = budgetOf(maxTokens);
  const room = budget * CHARACTERS_PER_TOKEN;
  const run = async (onlyReads: boolean) => {
    const place = await (node || frameId ? placeOf(page, node ?? frameId) : topPlace(page));
    return runScript(page, place, { source: expression, timeoutMs: timeout, room, onlyReads, known });
  };
  const shown = (result: string, tokens: number) =>
    withinBudget(`= ${asBlock(maskSecrets(result, known))}`, tokens, 'return less, or raise maxTokens');

  const leave = await leaveFor(page.call.settings, addressesAround(frames, frameId));
  if (leave !== 'free') {
    try {
      return shown(await run(true), budget);
    } catch (error) {
      if (!(error instanceof WouldChange)) throw error;
    }
  }
  const subject = [target, inFrame?.url].filter(Boolean).join(' in ');
  let result = '';
  const effects = await effectsOf(page, budget / 2, () =>
    withLeave(page, leave, `run this script${subject ? ` on ${subject}` : ''}: ${expression}`, async () => {
      result = await run(false);
    }),
  );
  return [shown(result, budget - estimateTokens(effects.join('\n'))), ...effects].join('\n');
}

/** The web addresses of a frame and of those that hold it. */
function addressesAround(frames: Frame[], frameId: number | undefined): string[] {
  const frame = frames.find((each) => each.frameId === frameId);
  if (!frame) return [];
  const url = frame.url.replace(/^blob:/, '');
  return [...(url.startsWith('http') ? [url] : []), ...addressesAround(frames, frame.parentId)];
}

/** By its element as a target, or by part of its address. */
async function frameNamed(page: Page, frames: Frame[], name: string): Promise<Frame> {
  const byAddress = /^e\d+$/.test(name) ? [] : frames.slice(1).filter(({ url }) => url.includes(name));
  if (byAddress.length > 1) {
    throw new PillionError('ambiguous', `${byAddress.length} frames have that in their address. Give the frame's ref.`);
  }
  const node = byAddress[0] ? undefined : (await locate(page, { target: name, purpose: 'read' })).node;
  const frame = byAddress[0] ?? frames.find(({ owner }) => owner === node);
  if (!frame)
    throw new PillionError('not_found', "That is not a frame that can be read. Give a frame's ref from a snapshot.");
  if (frame.blocked) throw new PillionError('not_allowed', frame.blocked);
  return frame;
}
