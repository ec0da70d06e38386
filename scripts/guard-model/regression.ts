// Logistic regression on sparse features. It takes whole-batch steps, so the order of the samples decides nothing.
import type { Features } from '#shared/policy/model/features';
import type { Weights } from '#shared/policy/model/score';

export interface Sample {
  features: Features;
  isCommit: boolean;
}

/** Whether a feature may get a weight below zero, and so speak for harmlessness. */
type MayClear = (name: string) => boolean;

interface Term {
  /** How many samples of each kind have the feature. */
  commits: number;
  harmless: number;
  weight: number;
  leastWeight: number;
  slope: number;
  squares: number;
}

const ROUNDS = 150;
const LEARNING_RATE = 0.3;
/** How strongly large weights are held back. */
const PENALTY = 3;
/** A feature of fewer samples says more about them than about their kind. */
const LEAST_SAMPLES = 3;
/** Each step pulls a weight this far towards zero, which leaves most of them there and keeps the file small. */
const SHRINKAGE = 0.5;

function termsOf(samples: Sample[], mayClear: MayClear): Map<string, Term> {
  const terms = new Map<string, Term>();
  for (const { features, isCommit } of samples) {
    for (const name of features.keys()) {
      const term = terms.get(name) ?? {
        commits: 0,
        harmless: 0,
        weight: 0,
        leastWeight: mayClear(name) ? -Infinity : 0,
        slope: 0,
        squares: 1,
      };
      term[isCommit ? 'commits' : 'harmless']++;
      terms.set(name, term);
    }
  }
  return new Map([...terms].filter(([, { commits, harmless }]) => commits + harmless >= LEAST_SAMPLES));
}

/** AdaGrad, in which a rare feature takes longer steps. One that is seen mostly with one kind is held back less. */
function descend(term: Term): void {
  const freedom = 0.7 + Math.abs(Math.log((term.commits + 1) / (term.harmless + 1)));
  const slope = term.slope + (PENALTY / freedom ** 2) * term.weight;
  term.squares += slope ** 2;
  const rate = LEARNING_RATE / Math.sqrt(term.squares);
  const weight = term.weight - rate * slope;
  const shrunk = Math.sign(weight) * Math.max(0, Math.abs(weight) - (rate * SHRINKAGE) / freedom);
  term.weight = Math.max(term.leastWeight, shrunk);
  term.slope = 0;
}

export function fit(samples: Sample[], mayClear: MayClear): Weights {
  const terms = termsOf(samples, mayClear);
  const rows = samples.map(({ features, isCommit }) => ({
    target: Number(isCommit),
    cells: [...features].flatMap(([name, strength]) => {
      const term = terms.get(name);
      return term ? { term, strength } : [];
    }),
  }));
  for (let round = 0; round < ROUNDS; round++) {
    for (const { target, cells } of rows) {
      const sum = cells.reduce((total, { term, strength }) => total + term.weight * strength, 0);
      const error = 1 / (1 + Math.exp(-sum)) - target;
      for (const { term, strength } of cells) term.slope += error * strength;
    }
    for (const term of terms.values()) descend(term);
  }
  const rounded = Array.from(terms, ([name, { weight }]) => [name, Number(weight.toFixed(2))] as const);
  return new Map(rounded.filter(([, weight]) => weight !== 0).sort(([one], [other]) => (one < other ? -1 : 1)));
}
