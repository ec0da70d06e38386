// Steps in words that find their elements again on a later visit.
import { enteredBy, isPassive, mapEntered, namesIn } from '#shared/jobs/template';
import type { TakenStep } from '#shared/protocol/flows';
import type { Locator, StepResult } from '#shared/protocol/results';
import { targetOf } from '#shared/targets/locator';
import { squash } from '#shared/targets/fit';
import { parseTarget } from '#shared/targets/parse';
import type { Step } from '#shared/tools/acting';

const ONLY_SECRETS = /^(\s*\{\{[^{}]+\}\})+\s*$/;

/** A ref or a point means nothing on another visit. */
export function isFleeting(written: string | undefined): boolean {
  return written !== undefined && /^(ref|xy)$/.test(parseTarget(written).kind);
}

/** Words that matched in full are marked so. Words that matched in part stay: the rest may be a count or a date. */
function wordsFor(step: Step, written: string, { name }: Locator): string {
  const parsed = parseTarget(written);
  if (parsed.kind !== 'text' || isPassive(step) || namesIn(written).length > 0) return written;
  const wasPartial = squash(name) !== squash(parsed.text) && squash(name).includes(squash(parsed.text));
  if (parsed.role) return wasPartial ? `${parsed.role}: ${name}` : written;
  return wasPartial ? written : `text=${parsed.text}`;
}

export function durableStep(given: Step, { target, to }: Pick<StepResult, 'target' | 'to'>): TakenStep {
  const step = { ...given };
  let isAmbiguous = false;
  if (target && (isFleeting(step.target) || isFleeting(step.in))) {
    // What the agent named as the row is what it means, even while that row is the only one.
    const within = step.in !== undefined && !isFleeting(step.in) ? step.in : targetOf(target).in;
    isAmbiguous = target.isAmbiguous === true && within === undefined;
    Object.assign(step, { target: targetOf(target).target, in: within });
  } else if (target && step.target !== undefined) step.target = wordsFor(step, step.target, target);
  if (to && isFleeting(step.to)) {
    isAmbiguous ||= to.isAmbiguous === true || to.context !== undefined;
    step.to = targetOf(to).target;
  }
  isAmbiguous ||= [step.target, step.in, step.to].some(isFleeting);
  const isEntry = /^(set|type|paste)$/.test(step.action);
  const isWithheld = isEntry && target?.isSensitive && !enteredBy(step).every((text) => ONLY_SECRETS.test(text));
  return { step: isWithheld ? mapEntered(step, () => '') : step, label: target?.name, isWithheld, isAmbiguous };
}
