// The guard's part in what a frame does by itself: a run of fields, and the clicks and keys of widget adapters.
import type { PageIntent } from '#messages/guard';
import type { RunTerms } from '#messages/runner';
import { PillionError } from '#shared/protocol/errors';
import { describe } from '../dom/describe';
import { inOnePass } from '../dom/pass';
import { nodeIdOf } from '../dom/registry';
import { inspect } from './handlers';
import { judgeStep } from './judge';

/** Gives false for a step that the worker must judge. */
export function admitSet(intent: PageIntent, terms: RunTerms, secrets: string[]): boolean {
  if (terms.origin !== location.origin) return false;
  const { commit, leadsTo } = inspect(intent, terms, secrets);
  return !commit && !leadsTo;
}

/** Throws `held` for a click or key of an adapter that would submit a form, or use a link or menu item that acts. */
export function vetoAdapterInput(input: { kind: 'click'; element: Element } | { kind: 'press'; chord: string }): void {
  const intent: PageIntent =
    input.kind === 'click'
      ? { kind: 'click', node: nodeIdOf(input.element), partial: false }
      : { kind: 'press', chord: input.chord, partial: false };
  const { element, ruling, pressed } = inOnePass(() => judgeStep(intent));
  const acts = input.kind === 'press' || pressed?.submits || pressed?.href || pressed?.role === 'menuitem';
  if (ruling.kind !== 'commit' || !acts) return;
  throw new PillionError(
    'held',
    `Setting it takes ${input.kind === 'click' ? 'a click' : input.chord} on ${describe(element)}: ${ruling.why}. Nothing was sent. If the person wants this, repeat it with allowSubmit: true.`,
  );
}
