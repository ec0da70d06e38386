import type { LostField, SetRequest, SetResult, Wanted } from '#messages/fields';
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
import { type FieldDriver, fieldDriver } from './field-driver';
import { fieldAt, fieldOfFrame } from './find';
import { type Job, REACTION_MS, type Readable } from './widget';
import { widgetFor } from './widgets/all';

/** A field may be waiting for what the one before it fetches. */
const DEPENDENT_FIELD_MS = 3000;

interface Recheck {
  element: Element;
  job: Job;
  written: Readable;
}

/** By the node that the worker knows the field as. */
const rechecks = new Map<NodeId, Recheck>();

export async function setField(
  { node, wanted, isFirst }: SetRequest,
  input: Driver,
  secrets: string[],
): Promise<SetResult> {
  const driver = fieldDriver(input);
  if (isFirst) dropRechecks();
  const field = node ? fieldAt(elementOf(node), wanted) : fieldOfFrame(wanted);
  if (field instanceof HTMLIFrameElement) return { frame: nodeIdOf(field) };
  keepSecret(field, wanted.value ?? wanted.markdown, secrets);
  const job = jobFor(field, wanted, driver, isFirst ? REACTION_MS : DEPENDENT_FIELD_MS);
  await checkReachable(job);
  return writeAndConfirm(node ?? nodeIdOf(field), job, () => write(job));
}

/** Those of the fields in or around `element`, or all. */
export function dropRechecks(element?: Element): void {
  if (!element) return rechecks.clear();
  for (const [node, { element: other }] of rechecks)
    if (element.contains(other) || other.contains(element)) rechecks.delete(node);
}

export function keepSecret(field: Element, value: string | undefined, secrets: string[]): void {
  if (secrets.some((secret) => value?.includes(secret))) [field, ...findAll(field, 'input')].forEach(markSensitive);
}

export function jobFor(field: Element, wanted: Wanted, driver: FieldDriver, patienceMs = REACTION_MS): Job {
  const current = follow(field);
  return {
    get field() {
      return current();
    },
    wanted,
    driver,
    patienceMs,
    setInner: (inner, innerWanted = wanted) => write(jobFor(fieldAt(inner, innerWanted), innerWanted, driver)),
  };
}

async function write(job: Job): Promise<Readable> {
  const widget = widgetFor(job.field, job.wanted);
  return { read: () => widget.read(job.field), ...(await widget.write(job)) };
}

/** Reads the value back now, and keeps the field for `recheckFields`. */
export async function writeAndConfirm(key: NodeId, job: Job, writeIt: () => Promise<Readable>): Promise<SetResult> {
  const { driver } = job;
  // What an earlier step put in this field is about to be changed on purpose.
  rechecks.delete(key);
  dropRechecks(job.field);

  const since = Date.now();
  const written = await writeIt();
  const holds = () => written.judge() !== 'lost';
  if (!written.waiting && !holds() && !(await soon(driver, holds))) {
    await driver.settle();
    if (!holds()) throw rejected(job.field, written.read(), { ...written, hasEffect: await driver.hasEffect(since) });
  }
  for (const { written: earlier } of rechecks.values())
    if (earlier.waiting && earlier.judge() === 'lost') await earlier.waiting.retry(driver);
  rechecks.set(key, { element: job.field, job, written });
  const reformatted = written.judge() === 'reformatted' ? `now ${shown(job.field, written.read())}` : undefined;
  return { note: written.note ?? reformatted, loss: written.loss };
}

export function recheckFields(): LostField[] {
  const due = [...rechecks];
  rechecks.clear();
  return due.flatMap(([node, { job, written }]) => {
    // A field that has left the page, as a finished step of a wizard does, has lost nothing.
    if (!job.field.isConnected || written.judge() !== 'lost') return [];
    return [{ node, failure: toFailure(rejected(job.field, written.read(), written)) }];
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
