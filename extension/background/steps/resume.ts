// What is left of a tab's last batch, for `act {resume: true}`.
import { type ErrorCode, PillionError } from '#shared/protocol/errors';
import type { StepResult } from '#shared/protocol/results';
import { loadOf } from '../browser/loading';
import type { ClientTab } from '../clients/client';
import { ownedState } from '../clients/owner';
import type { Page } from '../clients/page';
import { holdOf } from '../guard/holds';
import type { AgentBatch } from './batch';
import { isWait } from './sequence';

/** The step itself was sound, and doing it later does it once. */
const DELAYS: ErrorCode[] = ['held', 'pending', 'timeout', 'paused'];

const leftOf = ownedState((_: ClientTab): { batch?: AgentBatch; documents?: number; refusal?: string } => ({}));

/** Says whether the batch can be resumed. */
export function keepForResume({ tab, call }: Page, batch: AgentBatch & { earlier: StepResult[] }): boolean {
  const { index = -1, rest } = call.step ?? {};
  const failed = batch.earlier.flatMap(({ failure, mayHaveActed }, at) =>
    failure ? { ...failure, mayHaveActed, at } : [],
  );
  // A step that knows what is left of it, such as the keys not typed yet, goes on with that.
  const unsure = failed.find(({ mayHaveActed, at }) => mayHaveActed && !(rest && at === index));
  const canResume = !unsure && failed.some(({ code }) => DELAYS.includes(code));
  const steps = rest ? batch.steps.with(index, rest) : batch.steps;
  const [stopped = unsure] = unsure ? [] : failed;
  Object.assign(leftOf(tab), {
    batch: canResume ? { ...batch, steps } : undefined,
    documents: loadOf(tab.id).documents,
    refusal:
      stopped &&
      `step ${stopped.at + 1} of the last call ${unsure ? 'may have taken effect' : `failed with ${stopped.code}`}`,
  });
  return canResume;
}

export function batchToResume({ tab }: Page): AgentBatch {
  const { batch, documents, refusal = 'no step is waiting' } = leftOf(tab);
  // A write can be held after its step was reported as done.
  const held = holdOf(tab)?.cause.given;
  if (!batch && held) return { tool: 'act', steps: [{ ...held, allowSubmit: undefined }] };
  if (!batch)
    throw new PillionError(
      'not_found',
      `There is nothing to resume in ${tab.name}: ${refusal}. Nothing was done. Give steps.`,
    );
  const next = batch.steps.find((_, index) => batch.earlier?.[index]?.status !== 'done');
  if (documents === loadOf(tab.id).documents || (next && (isWait(next) || next.action === 'navigate'))) return batch;
  throw new PillionError(
    'stale_ref',
    `${tab.name} has loaded another page since those steps were given. Nothing was done. Look at it, and give steps.`,
  );
}
