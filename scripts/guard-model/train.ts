import { featuresOf } from '#shared/policy/model/features';
import type { Weights } from '#shared/policy/model/score';
import type { Example } from './examples';
import { fit, type Sample } from './regression';

/** The features that a step has even if the model knows none of its words. */
const OF_FORM =
  /(^|\/)(bias|input|shape|method\.record|[\w.]+\.(count|length|plural|ending)):|(says:nothing|method:(POST|PUT|PATCH|WS|none))$/;

/** The model is also asked about a step before its request, and about a request alone. A third of the examples teach each. */
function samplesOf({ words, write: { operation }, isCommit }: Example, at: number): Sample[] {
  const parts = [featuresOf(words), featuresOf(undefined, operation)].filter((_, which) => which === at % 3);
  return [featuresOf(words, operation), ...parts].map((features) => ({ features, isCommit }));
}

/** A write must show that it is harmless, so only a word that the model knows can lower its score. */
export function train(examples: Example[]): Weights {
  return fit(examples.flatMap(samplesOf), (name) => !OF_FORM.test(name));
}
