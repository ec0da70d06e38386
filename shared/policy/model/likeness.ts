// What the model's scores count for.
import type { StepWords } from '../facts';
import type { Operation } from '../operations';
import { endsProcess, isChange } from '../request-kinds';
import { batchOnlyReads } from '../request-names';
import { featuresOf } from './features';
import { scoreOf } from './score';

export type Likeness = 'surelyHarmless' | 'harmless' | 'unclear' | 'changes' | 'surelyChanges';

// Words that the model does not know score 0.5 or more, so they clear nothing.
const SURELY_HARMLESS = 0.2;
const HARMLESS = 0.45;
const CHANGES = 0.65;
const SURELY_CHANGES = 0.9;

/** A calm label does not clear a request that is like a commit by itself. */
function mayBeCleared({ input }: StepWords, operation: Operation, ofRequest: number): boolean {
  // A switch that sends a change is a setting, whatever it is called.
  if (input === 'tick' && isChange(operation)) return false;
  if (ofRequest >= (isChange(operation) ? CHANGES : SURELY_CHANGES)) return false;
  // The model reads only the start of a batch, and takes the end of a cart for a part of it.
  return batchOnlyReads(operation) && !endsProcess(operation);
}

export function likenessOf(words: StepWords | undefined, operation: Operation): Likeness {
  const ofRequest = scoreOf(featuresOf(undefined, operation));
  // A request alone says too little to clear it, or to overrule a rule that does.
  if (!words) return ofRequest < CHANGES ? 'unclear' : 'changes';
  const score = scoreOf(featuresOf(words, operation));
  // A page may store its layout after any step, so a grave label is not enough.
  if (score >= SURELY_CHANGES && ofRequest >= HARMLESS) return 'surelyChanges';
  if (score >= CHANGES) return 'changes';
  if (score >= HARMLESS || !mayBeCleared(words, operation, ofRequest)) return 'unclear';
  // Nor does a calm request clear a button that is like a commit. A field's label names no deed.
  const ofButton = words.input === 'click' || words.input === 'submit' ? scoreOf(featuresOf(words)) : 0;
  if (score < SURELY_HARMLESS) return ofButton < SURELY_CHANGES ? 'surelyHarmless' : 'unclear';
  return ofButton < CHANGES ? 'harmless' : 'unclear';
}

/** Whether a step's words leave it open that its request is harmless. */
export const mayBeHarmless = (words: StepWords) => scoreOf(featuresOf(words)) < CHANGES;

export const isSurelyHarmless = (words: StepWords) => scoreOf(featuresOf(words)) < SURELY_HARMLESS;
