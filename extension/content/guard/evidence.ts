// What a step says of the writes that follow it.
import { parseChord } from '#shared/input/keys';
import { evidenceOfChange, evidenceOfPress } from '#shared/policy/causes';
import { isSaveShortcut } from '#shared/policy/keys';
import type { StepEvidence } from '#shared/policy/requests';
import { type Ruling, strongest } from '#shared/policy/signals';
import { FIELD, takesText } from '../dom/field-kinds';
import { matchesCss } from '../dom/tree';
import type { Step } from './commit';
import { controlFacts, typingFacts } from './facts';
import { isTicked } from './fields';
import { formOf, onlyScriptSubmits, submissionOf } from './forms';
import { changesHarmlessly } from './judge';

const MOVING_KEY = /^(Arrow\w+|Page\w+|Home|End|Tab|Escape)$/;
const BROWSES: StepEvidence = { signal: { level: 'browses' } };

function evidenceOfField({ intent, element }: Step, pressesEnter: boolean): StepEvidence {
  const typing = takesText(element) ? typingFacts(element) : undefined;
  const enters = pressesEnter && !typing?.suggests;
  const chosen = intent.kind === 'set' && !typing ? intent.value : undefined;
  const evidence = evidenceOfChange({ field: controlFacts(element), typing, chosen, pressesEnter: enters });
  const form = formOf(element);
  const couldSubmit =
    form?.hasAttribute('action') && (enters || onlyScriptSubmits(form)) && !changesHarmlessly(element);
  return { ...evidence, formAddress: form && couldSubmit ? submissionOf(form)?.url : undefined };
}

function evidenceByKind(step: Step): StepEvidence {
  const { intent, element, pressed } = step;
  if (pressed) return evidenceOfPress(pressed, intent.kind === 'click' && intent.count === 2);
  if (intent.kind === 'set') return evidenceOfField(step, false);
  if (intent.kind === 'drag') return { changesValue: true };
  if (intent.kind === 'click') return isTicked(element) === undefined ? BROWSES : evidenceOfField(step, false);
  const key = intent.kind === 'press' ? parseChord(intent.chord).key : '';
  const isText = takesText(element);
  const isField = isText || matchesCss(element, FIELD);
  if (MOVING_KEY.test(key) && !isField) return BROWSES;
  const pressesEnter = key === 'Enter' || (intent.kind === 'type' && /[\r\n]/.test(intent.text));
  return isField ? evidenceOfField(step, pressesEnter) : {};
}

export function evidenceOf(step: Step, ruling: Ruling): StepEvidence {
  if (step.intent.kind === 'press' && isSaveShortcut(parseChord(step.intent.chord))) return { saves: true };
  const evidence = evidenceByKind(step);
  const isHarmless = ruling.kind === 'harmless' && !step.pressed;
  return isHarmless ? { signal: strongest([evidence.signal, BROWSES.signal]) } : evidence;
}
