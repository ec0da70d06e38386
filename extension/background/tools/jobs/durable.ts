// Steps in words that find their elements again on a later visit.
import { enteredBy, mapEntered } from '#shared/jobs/template';
import type { TakenStep } from '#shared/protocol/flows';
import { type Locator, type StepResult, targetOf } from '#shared/protocol/results';
import { parseTarget } from '#shared/targets/parse';
import type { Step } from '#shared/tools/acting';

const ONLY_SECRETS = /^(\s*\{\{[^{}]+\}\})+\s*$/;

/** A ref or a point means nothing on another visit. */
export function isFleeting(written: string | undefined): boolean {
  return written !== undefined && /^(ref|xy)$/.test(parseTarget(written).kind);
}

/** Words are kept as they were written if they named the element in full: a group's label names none of its parts. */
function needsLocator({ target, in: within }: Step, { name }: Locator): boolean {
  const parsed = parseTarget(target ?? '');
  if (isFleeting(target) || isFleeting(within)) return true;
  return parsed.kind === 'text' && parsed.text !== name && name.toLowerCase().includes(parsed.text.toLowerCase());
}

export function durableStep(given: Step, { target, to }: Pick<StepResult, 'target' | 'to'>): TakenStep {
  let step = { ...given };
  let isAmbiguous = false;
  if (target && step.target !== undefined && needsLocator(step, target)) {
    const found = targetOf(target);
    // What the agent named as the row is what it means, even while that row is the only one.
    const within = step.in !== undefined && !isFleeting(step.in) ? step.in : found.in;
    isAmbiguous =
      target.isAmbiguous === true && (isFleeting(step.target) || isFleeting(step.in)) && within === undefined;
    step = { ...step, target: found.target, in: within };
  }
  if (to && isFleeting(step.to)) {
    isAmbiguous ||= to.isAmbiguous === true || to.context !== undefined;
    step.to = targetOf(to).target;
  }
  isAmbiguous ||= [step.target, step.in, step.to].some(isFleeting);
  const isEntry = /^(set|type|paste)$/.test(step.action);
  const isWithheld = isEntry && target?.isSensitive && !enteredBy(step).every((text) => ONLY_SECRETS.test(text));
  return { step: isWithheld ? mapEntered(step, () => '') : step, label: target?.name, isWithheld, isAmbiguous };
}
