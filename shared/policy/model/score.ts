// How much a step and its request resemble the commits among the model's examples.
import type { Features } from './features';
import { WEIGHTS } from './weights';

export type Weights = Map<string, number>;

let trained: Weights | undefined;

/** They are read at the first write, so that they do not delay the worker's start. */
function trainedWeights(): Weights {
  trained ??= new Map(
    Array.from(WEIGHTS.matchAll(/^(\S+) (.+)$/gm), ([, weight, name = '']) => [name, Number(weight)]),
  );
  return trained;
}

/** From 0, surely harmless, to 1, surely a commit. */
export function scoreOf(features: Features, weights = trainedWeights()): number {
  let sum = 0;
  for (const [name, strength] of features) sum += (weights.get(name) ?? 0) * strength;
  return 1 / (1 + Math.exp(-sum));
}
