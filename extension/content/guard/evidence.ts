// What a step says of the writes that follow it.
import { parseChord } from '#shared/input/keys';
import { evidenceOfChange, evidenceOfPress } from '#shared/policy/causes';
import { isSaveShortcut } from '#shared/policy/keys';
import type { StepEvidence } from '#shared/policy/requests';
import { type Ruling, signalOfCommit, strongest } from '#shared/policy/signals';
import { FIELD, takesText } from '../dom/field-kinds';
import { matchesCss } from '../dom/tree';
import type { Step } from './commit';
import { controlFacts, typingFacts } from './facts';
import { isTicked } from './fields';
import { formOf, onlyScriptSubmits, submissionOf } from './forms';
import { changesHarmlessly } from './judge';
import { pressesEnter, wordsOf } from './step-words';

const MOVING_KEY = /^(Arrow\w+|Page\w+|Home|End|Tab|Escape)$/;
const BROWSES: StepEvidence = { signal: { level: 'browses' } };

function evidenceOfField(step: Step): StepEvidence {
  const { intent, element } = step;
  const typing = takesText(element) ? typingFacts(element) : undefined;
  const enters = pressesEnter(step) && !typing?.suggests;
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
  if (intent.kind === 'set') return evidenceOfField(step);
  if (intent.kind === 'drag') return { changesValue: true };
  if (intent.kind === 'click') return isTicked(element) === undefined ? BROWSES : evidenceOfField(step);
  const key = intent.kind === 'press' ? parseChord(intent.chord).key : '';
  const isField = takesText(element) || matchesCss(element, FIELD);
  if (MOVING_KEY.test(key) && !isField) return BROWSES;
  return isField ? evidenceOfField(step) : {};
}

export function evidenceOf(step: Step, ruling: Ruling): StepEvidence {
  if (step.intent.kind === 'press' && isSaveShortcut(parseChord(step.intent.chord))) return { saves: true };
  const evidence = evidenceByKind(step);
  const isHarmless = ruling.kind === 'harmless' && !step.pressed;
  const words = wordsOf(step);
  if (isHarmless) return { words, signal: strongest([evidence.signal, BROWSES.signal]) };
  return { ...evidence, words, signal: strongest([evidence.signal, signalOfCommit(ruling)]) };
}
