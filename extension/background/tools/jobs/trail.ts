// What a client has done in each of its tabs, from which a flow can be saved. It is kept in memory only.
import { type FilledStep, isPassive } from '#shared/jobs/template';
import { toneOfWords } from '#shared/jobs/tone';
import type { readTrail, TakenCall } from '#shared/protocol/flows';
import type { InputOf } from '#shared/protocol/operation';
import type { runRow } from '#shared/protocol/rows';
import { isRefused, type Outcome } from '#shared/protocol/results';
import type { Step } from '#shared/tools/acting';
import type { ClientTab } from '../../clients/client';
import { ownedState } from '../../clients/owner';
import { stepsRan } from '../../steps/batch';
import type { OperationHandler } from '../handler';
import { chooseTab } from '../with-page';
import { durableStep } from './durable';

const CALLS_KEPT = 100;

type NotedCall = TakenCall & { job?: string | undefined };

const trailOf = ownedState<ClientTab, NotedCall[]>(() => []);
/** A batch that is resumed tells of its earlier steps again. */
const noted = new WeakSet<object>();

function add(tab: ClientTab, call: NotedCall): void {
  const trail = trailOf(tab);
  if (trail.push(call) > CALLS_KEPT) trail.shift();
}

export function noteNavigation(tab: ClientTab, value: string): void {
  add(tab, { tool: 'navigate', steps: [{ step: { action: 'navigate', value } }] });
}

export function noteSteps(tab: ClientTab, steps: Step[], outcome: Outcome): void {
  const { writes, validation, fromUrl } = outcome;
  // A try that the site turned down would be sent as well at each run, and might then be taken.
  const wasRefused = writes.some(isRefused) || validation.some((text) => toneOfWords(text) === 'refusal');
  const last = steps.findLastIndex((step) => !isPassive(step));
  const isSubmit = /^(click|press)$/.test(steps[last]?.action ?? '');
  const end = wasRefused && isSubmit && writes.length > 0 ? last : steps.length;
  const taken = steps.slice(0, end).flatMap((step, index) => {
    const result = outcome.steps[index];
    if (result?.status !== 'done' || noted.has(result)) return [];
    noted.add(result);
    return [durableStep(step, result)];
  });
  add(tab, { tool: 'act', fromUrl, steps: taken });
}

/** A job is one call, and its placeholders become the flow's parameters. `ran` are the steps of a row that worked. */
export function noteJob(tab: ClientTab, input: InputOf<typeof runRow>, ran: FilledStep[], outcome: Outcome): void {
  const { steps, columns, job } = input;
  if (trailOf(tab).at(-1)?.job === job?.key) return;
  const resultOf = (index: number) => outcome.steps[ran.findIndex((each) => each.index === index)] ?? {};
  const taken = steps.map((step, index) => durableStep(step, resultOf(index)));
  add(tab, { tool: 'act', fromUrl: outcome.fromUrl, steps: taken, columns, job: job?.key });
}

export function startTrails(): void {
  stepsRan.on(({ page, steps, outcome }) => noteSteps(page.tab, steps, outcome));
}

export const readTrailHandler: OperationHandler<typeof readTrail> = async ({ tab }, call) =>
  trailOf(chooseTab(call, tab));
