// Sets a run of fields with no trip to the worker: locate, judge, write, yield, report.
import type { RequestContext } from '#messages/rpc';
import type { RunEnd, RunEvent, RunRequest, RunStep } from '#messages/runner';
import { toFailure } from '#shared/protocol/errors';
import type { Locator } from '#shared/protocol/results';
import type { NodeId } from '#shared/snapshot/marks';
import { queryAll } from '../act/lookup';
import { find } from '../act/find';
import { FRAME } from '../act/frames';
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
import { driverFor } from './driver';

let running: string | undefined;

function requestsStarted(): number {
  return askPageWorld('requestCounts', {})?.started ?? 0;
}

export function haltRun(id: string): void {
  if (running === id) running = undefined;
}

/** Only one whole match will do. The worker waits for, explains or searches further for anything else. */
function locate({ target, within }: RunStep): { node: NodeId } | 'has frames' | undefined {
  if (target.kind === 'node') return target;
  const { matches, count, hasFrames } = find({ query: target, within, purpose: 'set', frames: [] });
  if (hasFrames && queryAll(FRAME).some(isDrawn)) return 'has frames';
  return count === 1 && !matches[0]?.partial ? matches[0] : undefined;
}

function admit(
  step: RunStep,
  { terms }: RunRequest,
  secrets: string[],
): { node: NodeId; locator: Locator } | 'has frames' | undefined {
  try {
    const found = locate(step);
    if (!found || found === 'has frames') return found;
    const { node } = found;
    const element = elementOf(node);
    // A heading given with a row names a cell, which the worker finds.
    if (step.within && element.closest('th, [role=columnheader]')) return undefined;
    if (matchesCss(fieldAt(element, step.wanted), FRAME)) return undefined;
    if (!admitSet({ kind: 'set', node, partial: false, ...step.wanted }, terms, secrets)) return undefined;
    return { node, locator: beginStep(element, { isNamed: step.target.kind === 'text', edits: true }).locator };
  } catch {
    // Nothing has been done, and the worker's own try gives the error.
    return undefined;
  }
}

export async function runSets(request: RunRequest, context: RequestContext): Promise<RunEnd> {
  const { id, steps, endsAt, isFirst } = request;
  const driver = driverFor(context);
  const requestsBefore = requestsStarted();
  // The end of one step is told with the beginning of the next, which halves the messages.
  let untold: RunEvent[] = [];
  let hasFrames = false;
  running = id;
  for (const [offset, step] of steps.entries()) {
    if (running !== id || Date.now() > endsAt || requestsStarted() > requestsBefore) break;
    const admitted = inOnePass(() => admit(step, request, context.secrets));
    hasFrames = admitted === 'has frames';
    if (typeof admitted !== 'object') break;

    const { node } = admitted;
    context.progress([...untold, { kind: 'began', offset, ...admitted }]);
    try {
      const said = await setField(
        { node, wanted: step.wanted, isFirst: isFirst && offset === 0 },
        driver,
        context.secrets,
      );
      untold = [{ kind: 'set', node, said }];
    } catch (error) {
      untold = [{ kind: 'failed', failure: toFailure(error) }];
      break;
    }
    // The page's own tasks, and a word from the worker, get their turn here.
    await nextTask();
  }
  if (untold.length > 0) context.progress(untold);
  return { hasFrames, hasStartedRequest: requestsStarted() > requestsBefore };
}
