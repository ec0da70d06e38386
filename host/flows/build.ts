// Makes a flow of the steps that a client or the person took.
import { columnKey, enteredBy, isPassive, mapEntered, opensItsPage } from '#shared/jobs/template';
import { MASK } from '#shared/policy/mask';
import { PillionError } from '#shared/protocol/errors';
import type { TakenCall, TakenStep } from '#shared/protocol/flows';
import { makeParameters } from './parameters';
import type { Flow } from './store';

const SECRET_IN_ADDRESS =
  /([?&#]([^=&#]*(?:token|secret|passw|pwd|api_?key|signature|nonce|session|^auth)[^=&#]*)=)(?!\{\{)[^&#]+/gi;

const isOpening = ({ steps }: TakenCall) => opensItsPage(steps.map(({ step }) => step));
const hasWork = ({ steps }: TakenCall) => steps.some(({ step }) => step.action !== 'navigate');

/** The `last` calls of `act` and `fill`, or else those since the page was opened. Looking round afterwards is left out. */
export function callsToKeep(trail: TakenCall[], last: number | undefined): TakenCall[] {
  const calls = trail.slice(0, trail.findLastIndex(hasWork) + 1);
  const acting = trail.flatMap(({ tool }, index) => (tool === 'act' ? [index] : []));
  const start = last === undefined ? calls.findLastIndex(isOpening) : (acting.at(-last) ?? 0);
  const kept = calls.slice(Math.max(0, start));
  if (!kept.some(hasWork)) {
    throw new PillionError(
      'bad_args',
      'No step has worked in this tab yet. Do the task with fill and act, then save it.',
    );
  }
  // The address that was asked for is better than the one that the site then led to.
  const before = calls[start - 1];
  return before?.tool === 'navigate' && isOpening(before) && !isOpening(kept[0] as TakenCall)
    ? [before, ...kept]
    : kept;
}

export function stepsOfCalls(calls: TakenCall[]): TakenStep[] {
  const steps = calls.flatMap((call) => call.steps);
  const url = calls[0]?.fromUrl;
  if (opensItsPage(steps.map(({ step }) => step)) || !url) return steps;
  return [{ step: { action: 'navigate', value: url } }, ...steps];
}

/** Of a field that was set again before anything else was done, only the last value counts. */
function withoutCorrections(steps: TakenStep[]): TakenStep[] {
  const kept: TakenStep[] = [];
  for (const taken of steps) {
    const { action, target, in: within, files } = taken.step;
    const since = kept.findLastIndex(({ step }) => step.action !== 'set' && !isPassive(step));
    const earlier = kept.findIndex(
      ({ step }, index) => index > since && step.action === 'set' && step.target === target && step.in === within,
    );
    if (action === 'set' && !files && earlier >= 0) kept[earlier] = taken;
    else kept.push(taken);
  }
  return kept;
}

interface FlowOptions {
  /** The values used that are to be parameters, by name. */
  values?: [string, string][];
  /** Placeholders that the steps have already. */
  columns?: string[];
  /** Every other text that was entered becomes a parameter too, with that text as its default. */
  allVary?: boolean;
}

export function buildFlow(name: string, taken: TakenStep[], options: FlowOptions): Flow {
  const { values = [], columns = [], allVary } = options;
  const steps = withoutCorrections(structuredClone(taken));
  const unclear = steps.findIndex(({ isAmbiguous }) => isAmbiguous);
  if (unclear >= 0) {
    const { step, label } = steps[unclear] as TakenStep;
    const what = label ? `"${label}", which nothing on the page tells from others of that name` : 'which has no name';
    throw new PillionError(
      'ambiguous',
      `Step ${unclear + 1} (${step.action}) aims at ${label ? '' : 'an element '}${what}, so it could not be found again. Nothing was saved. Do the task with in or css= for that step.`,
    );
  }
  const parameters: Flow['parameters'] = [];
  const declare = (wanted: string, fallback?: string): string => {
    const base =
      wanted
        .replace(/[{}=]|^secret:|[\s*:]+$/gi, '')
        .trim()
        .slice(0, 40) || 'value';
    const isTaken = (each: string) => parameters.some((other) => columnKey(other.name) === columnKey(each));
    let unique = base;
    for (let copy = 2; isTaken(unique); copy++) unique = `${base} ${copy}`;
    parameters.push({ name: unique, ...(fallback !== undefined && { default: fallback }) });
    return `{{${unique}}}`;
  };
  const isWithheld = (each: TakenStep) => each.isWithheld || enteredBy(each.step).some((text) => text.includes(MASK));
  const withheld = steps.filter((each) => each.step.action !== 'navigate' && isWithheld(each));
  // The value of a password is not at hand to be compared, so it goes by the name of its field.
  const isForWithheld = (given: string) =>
    withheld.some(({ label = '' }) => columnKey(label).includes(columnKey(given)));
  const plain = values.filter(([given]) => !isForWithheld(given));
  makeParameters(steps, plain);
  for (const given of new Set([...columns, ...plain.map(([each]) => each)])) parameters.push({ name: given });

  for (const each of steps) {
    const { step, label = '' } = each;
    if (step.action === 'navigate') {
      step.value = step.value
        ?.replace(/^(https?:\/\/)[^/?#]*@/i, '$1')
        .replace(SECRET_IN_ADDRESS, (_, start: string, key: string) => start + declare(key))
        .replaceAll(MASK, () => declare('secret'));
    } else if (withheld.includes(each)) {
      const given = values.find(([other]) => columnKey(label).includes(columnKey(other)))?.[0];
      each.step = mapEntered(step, () => declare(given ?? label));
    } else if (allVary && step.action === 'set' && step.value && !step.target?.startsWith('radio:')) {
      step.value = declare(label, step.value);
    }
  }
  const start = steps[0]?.step.value ?? '';
  const site = URL.canParse(start) ? new URL(start).host : '';
  for (const { step } of steps) delete step.allowSubmit;
  return { name, site, parameters, steps: steps.map(({ step }) => step) };
}
