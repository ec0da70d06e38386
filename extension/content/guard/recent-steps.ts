// The steps that were let through in this frame, for when the worker asks about a write that followed one.
import type { Commit, FrameTerms, PageIntent } from '#messages/guard';
import type { StepEvidence } from '#shared/policy/requests';
import { type Ruling, type Signal, signalOfCommit, strongest } from '#shared/policy/signals';
import { describe } from '../dom/describe';
import { inOnePass } from '../dom/pass';
import { piecesOf, rowOf } from '../dom/rows';
import { askPageWorld } from '../page-world';
import { describeCommit, type Step } from './commit';
import { evidenceOf } from './evidence';
import { remember } from './field-state';
import { formOf, submissionOf } from './forms';
import { stopForms } from './hooked-writes';
import { aimHere, lastFormSent } from './navigations';
import { judgeFormSent, listenForSubmits } from './submits';

const STEPS_KEPT = 20;
/** A write can follow its step by 30 s. */
const LISTENING_MS = 31_000;
/** A form is aimed at its own frame for no longer than this, since the person may want to use it. */
const RETARGETED_MS = 3000;

interface RecentStep extends Step {
  at: number;
  ruling: Ruling;
  evidence?: StepEvidence;
  /** What a button and its row were called, in case the page removes them. */
  asItWas?: { subject: string; row: string };
  /** Why what the page's script then pressed or submitted is a commit. */
  submitted?: Signal;
  undo: () => void;
  redo?: () => void;
}

const steps: RecentStep[] = [];
let listening: AbortController | undefined;

const stepAt = (at: number) => steps.findLast((step) => step.at <= at);

function rowText(element: Element): string {
  const row = rowOf(element);
  return row ? piecesOf(row).slice(0, 4).join(' · ') : '';
}

export function endListening(): void {
  listening?.abort();
}

/** Gives the step's evidence, but for a field's. A form has many of those and few of them send, so theirs waits. */
export function noteStep(given: Step, ruling: Ruling, { hooks, isOpen }: FrameTerms): StepEvidence | undefined {
  const { element, intent } = given;
  const isHarmless = ruling.kind === 'harmless';
  const step: RecentStep = {
    ...given,
    at: Date.now(),
    ruling,
    undo: remember(element),
  };
  if (steps.push(step) > STEPS_KEPT) steps.shift();
  if (intent.kind !== 'set' || ruling.kind === 'commit') {
    step.evidence = evidenceOf(step, ruling);
    step.asItWas = { subject: describe(element), row: given.pressed && !isHarmless ? rowText(element) : '' };
  }

  listening = new AbortController();
  const lasting = (ms: number) => AbortSignal.any([listening?.signal ?? AbortSignal.abort(), AbortSignal.timeout(ms)]);
  const until = lasting(LISTENING_MS);
  listenForSubmits({ ...given, isHarmless }, (signal) => (step.submitted = strongest([step.submitted, signal])), until);
  if (hooks !== 'none') stopForms(until);
  if (hooks === 'all') askPageWorld('hookRequests', {});
  const form = isOpen || isHarmless ? undefined : formOf(element);
  if (form?.hasAttribute('target') && submissionOf(form)?.method === 'post') aimHere(form, lasting(RETARGETED_MS));
  return step.evidence;
}

export function stepEvidence({ at, submitsForm }: { at: number; submitsForm: boolean }): StepEvidence | undefined {
  const step = stepAt(at);
  if (!step) return undefined;
  return inOnePass(() => {
    const evidence = (step.evidence ??= evidenceOf(step, step.ruling));
    const form = submitsForm && step.ruling.kind !== 'harmless' ? lastFormSent()?.form : undefined;
    const ruling = form && judgeFormSent(form, step);
    const submitted = strongest([step.submitted, ruling && signalOfCommit(ruling)]);
    if (submitted) return { ...evidence, signal: strongest([evidence.signal, submitted]) };
    const isExpected = ruling?.kind === 'harmless';
    return isExpected
      ? { words: evidence.words, signal: strongest([evidence.signal, { level: 'private' }]) }
      : evidence;
  });
}

export function describeStep({ at }: { at: number }): { commit: Commit; intent: PageIntent } | undefined {
  const step = stepAt(at);
  if (!step) return undefined;
  const { intent } = step;
  const commit = inOnePass(() => describeCommit(step, '', {}));
  if (step.element.isConnected || !step.asItWas) return { commit, intent };
  const { subject, row } = step.asItWas;
  const context = row ? { label: 'In the row', value: row } : undefined;
  return { commit: { ...commit, subject, context, control: undefined }, intent };
}

export function undoStep({ at }: { at: number }): void {
  const step = stepAt(at);
  if (!step || step.redo) return;
  step.redo = remember(step.element);
  step.undo();
}

export function redoStep({ at }: { at: number }): void {
  const step = stepAt(at);
  step?.redo?.();
  if (step) step.redo = undefined;
}
