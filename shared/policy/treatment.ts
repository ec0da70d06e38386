// The burden of proof: what each mode does with a write, once it has been judged.
import type { GuardMode } from '../protocol/settings';
import type { Ruling } from './signals';

export interface Standing {
  mode: GuardMode;
  ruling: Ruling['kind'];
  /** The page made it in answer to the step. Otherwise it only came some time after, and may be the page's own. */
  isAnswer: boolean;
}

export function treatmentOf({ mode, ruling, isAnswer }: Standing): 'send' | 'hold' {
  if (mode === 'off') return 'send';
  if (ruling === 'commit') return 'hold';
  if (!isAnswer || mode === 'trust') return 'send';
  return ruling === 'harmless' && mode === 'ask' ? 'send' : 'hold';
}
