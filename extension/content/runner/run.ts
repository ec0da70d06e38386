// Sets a run of fields with no trip to the worker: locate, judge, write, yield, report.
import type { RequestContext } from '#messages/rpc';
import type { RunEvent, RunRequest, RunStep } from '#messages/runner';
import { toFailure } from '#shared/protocol/errors';
import type { NodeId } from '#shared/snapshot/marks';
import { queryAll } from '../act/lookup';
import { driverFor } from '../act/driver';
import { find } from '../act/find';
import { FRAME } from '../act/frames';
import { describe } from '../dom/describe';
import { isDrawn } from '../dom/drawn';
import { inOnePass } from '../dom/pass';
import { elementOf } from '../dom/registry';
import { matchesCss } from '../dom/tree';
import { nextTask } from '../fields/events';
import { fieldAt } from '../fields/find';
import { setField } from '../fields/set';
import { admitSet } from '../guard/run';
import { askPageWorld } from '../page-world';
import { beginStep } from './begin-step';

let running: string | undefined;

function requestsStarted(): number {
  return askPageWorld('requestCounts', {})?.started ?? 0;
}

export function haltRun(id: string): void {
  if (running === id) running = undefined;
}

/** Only one whole match will do. The worker waits for, explains or searches further for anything else. */
function locate({ target, within }: RunStep): NodeId | 'has frames' | undefined {
  if (target.kind === 'node') return target.node;
  const { matches, count, hasFrames } = find({ query: target, within, purpose: 'set', frames: [] });
  if (hasFrames && queryAll(FRAME).some(isDrawn)) return 'has frames';
  return count === 1 && !matches[0]?.partial ? matches[0]?.node : undefined;
}

function admit(step: RunStep, { terms }: RunRequest, { secrets }: RequestContext): NodeId | 'has frames' | undefined {
  try {
    const node = inOnePass(() => locate(step));
    if (!node || node === 'has frames') return node;
    const element = elementOf(node);
    // A heading given with a row names a cell, which the worker finds.
    if (step.within && element.closest('th, [role=columnheader]')) return undefined;
    if (matchesCss(fieldAt(element, step.wanted), FRAME)) return undefined;
    return admitSet({ kind: 'set', node, partial: false, ...step.wanted }, terms, secrets) ? node : undefined;
  } catch {
    // Nothing has been done, and the worker's own try gives the error.
    return undefined;
  }
}

export async function runSets(request: RunRequest, context: RequestContext): Promise<{ hasFrames: boolean }> {
  const { id, steps, endsAt, isFirst } = request;
  const report = (event: RunEvent) => context.progress(event);
  const driver = driverFor(context);
  const requestsBefore = requestsStarted();
  running = id;
  for (const [offset, step] of steps.entries()) {
    if (running !== id || Date.now() > endsAt || requestsStarted() > requestsBefore) break;
    const node = admit(step, request, context);
    if (node === 'has frames') return { hasFrames: true };
    if (!node) break;

    const element = elementOf(node);
    const { locator } = beginStep(element, { isNamed: step.target.kind === 'text', edits: true });
    report({ kind: 'began', offset, node, label: describe(element), locator });
    const setting = setField({ node, wanted: step.wanted, isFirst: isFirst && offset === 0 }, driver, context.secrets);
    const end = await setting.then(
      (said): RunEvent => ({ kind: 'set', node, said }),
      (error: unknown): RunEvent => ({ kind: 'failed', failure: toFailure(error) }),
    );
    report(end);
    // The page's own tasks, and a word from the worker, get their turn here.
    await nextTask();
    if (end.kind === 'failed') break;
  }
  return { hasFrames: false };
}
