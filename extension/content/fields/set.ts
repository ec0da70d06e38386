import type { LostField, SetRequest, SetResult } from '#messages/fields';
import { PillionError, toFailure } from '#shared/protocol/errors';
import type { NodeId } from '#shared/snapshot/marks';
import type { Driver } from '../act/driver';
import { describe } from '../dom/describe';
import { openModal } from '../dom/drawn';
import { isOverModal } from '../dom/modal';
import { elementOf, nodeIdOf } from '../dom/registry';
import { isDisabled } from '../dom/roles';
import { markSensitive } from '../dom/sensitive';
import { flatContains } from '../dom/tree';
import { findAll } from './elements';
import { soon } from './events';
import { rejected, shown } from './failures';
import { fieldAt, fieldOfFrame } from './find';
import { type Job, REACTION_MS } from './widget';
import { widgetFor } from './widgets/all';

/** A field may be waiting for what the one before it fetches. */
const DEPENDENT_FIELD_MS = 3000;

/** By the node that the worker knows the field as. Each gives an error if the value has gone. */
const rechecks = new Map<NodeId, () => PillionError | undefined>();

export async function setField(
  { node, wanted, isFirst }: SetRequest,
  driver: Driver,
  secrets: string[],
): Promise<SetResult> {
  if (isFirst) rechecks.clear();
  const field = node ? fieldAt(elementOf(node), wanted) : fieldOfFrame(wanted);
  if (field instanceof HTMLIFrameElement) return { frame: nodeIdOf(field) };
  if (secrets.some((secret) => wanted.value?.includes(secret)))
    [field, ...findAll(field, 'input')].forEach(markSensitive);

  const current = follow(field);
  const job: Job = {
    get field() {
      return current();
    },
    wanted,
    driver,
    patienceMs: isFirst ? REACTION_MS : DEPENDENT_FIELD_MS,
  };
  await checkReachable(job);

  const widget = widgetFor(job.field, wanted);
  const key = node ?? nodeIdOf(field);
  rechecks.delete(key);
  const written = await widget.write(job);
  const holds = () => written.judge() !== 'lost';
  const failure = () => rejected(job.field, widget.read(job.field));
  if (!holds() && !(await soon(driver, holds))) {
    await driver.settle();
    if (!holds()) throw failure();
  }

  // A field that has left the page, as a finished step of a wizard does, has lost nothing.
  rechecks.set(key, () => (holds() || !job.field.isConnected ? undefined : failure()));
  const reformatted = written.judge() === 'reformatted' ? `now ${shown(job.field, widget.read(job.field))}` : undefined;
  return { note: written.note ?? reformatted };
}

export function recheckFields(): LostField[] {
  const due = [...rechecks];
  rechecks.clear();
  return due.flatMap(([node, recheck]) => {
    const error = recheck();
    return error ? [{ node, failure: toFailure(error) }] : [];
  });
}

/** Gives the element that now stands for `field`, or the last one that did. */
function follow(field: Element): () => Element {
  const node = nodeIdOf(field);
  let latest = field;
  return () => {
    if (latest.isConnected) return latest;
    try {
      latest = elementOf(node);
    } catch {
      latest = (field.id && document.getElementById(field.id)) || latest;
    }
    return latest;
  };
}

export async function checkReachable(job: Pick<Job, 'field' | 'driver' | 'patienceMs'>): Promise<void> {
  if (isDisabled(job.field) && !(await job.driver.until(() => !isDisabled(job.field), job.patienceMs))) {
    throw new PillionError('disabled', 'The field is disabled. Nothing was changed. Another field may enable it.');
  }
  const isCovered = () => {
    const modal = openModal();
    return modal && !flatContains(modal, job.field) && !isOverModal(job.field, modal) ? modal : undefined;
  };
  // The list of the field before may still be fading out.
  const modal = isCovered() && !(await job.driver.until(() => !isCovered(), REACTION_MS)) && isCovered();
  if (modal)
    throw new PillionError(
      'covered',
      `The field is behind ${describe(modal)}. Nothing was changed. Deal with that first.`,
    );
}
