// The latest calls, for the side panel and the journal. They are kept in the browser's memory, never on disk.
import browser from 'webextension-polyfill';
import { routeOf, type TimelineEntry, type TimelineStep } from '#messages/timeline';
import type { Reply } from '#shared/protocol/calls';
import { type ErrorCode, toFailure } from '#shared/protocol/errors';
import type { Outcome, Write } from '#shared/protocol/results';
import { mapTexts } from '#shared/text/map-texts';
import { estimateTokens } from '#shared/text/tokens';
import { Emitter } from '../browser/emitter';
import { loadOf } from '../browser/loading';
import type { Call } from '../clients/call';
import type { ClientTab } from '../clients/client';
import { labelOf } from './agent-labels';
import { clip, deedTitle, stepsOf, stepsTitle, stepText, subjectOf, toolDeed } from './call-words';
import { maskerFor } from './masking';
import type { PlainStep } from './step-words';

const MAX_PER_CLIENT = 100;
const MAX_ENTRIES = 400;
const MAX_VALIDATION = 300;
const SAVE_DELAY_MS = 1000;
const SERIES_GAP_MS = 5000;
const KEY = 'timeline-v2';
const INTERRUPTED = { ms: 0, tokens: 0, error: 'unknown_outcome' } as const;

interface Tracked {
  entry: TimelineEntry;
  steps: PlainStep[];
  tab?: ClientTab;
  /** Of the call's last commit. */
  onValidation?: (lines: string[]) => void;
}

const entries: TimelineEntry[] = [];
const tracked = new WeakMap<Call, Tracked>();
const running = new Set<Call>();
let restored: Promise<void> | undefined;
let saving: ReturnType<typeof setTimeout> | undefined;

export const timelineChanged = new Emitter<void>();

export function hasRunningCall(): boolean {
  return running.size > 0;
}

export async function timeline(): Promise<TimelineEntry[]> {
  restored ??= browser.storage.session.get(KEY).then((saved) => {
    const earlier = (saved[KEY] ?? []) as TimelineEntry[];
    entries.unshift(...earlier.map((entry) => ({ end: INTERRUPTED, ...entry })));
  });
  await restored;
  for (const call of running) describeSteps(call, call.outcome);
  return entries;
}

function hostWithPort(url: string | undefined): string | undefined {
  return url && /^https?:/.test(url) && URL.canParse(url) ? new URL(url).host : undefined;
}

function describeSteps(call: Call, outcome: Outcome | undefined): void {
  const { entry, steps: given = [] } = tracked.get(call) ?? {};
  // A call that resumes has no steps of its own.
  const steps = given.length > 0 ? given : (outcome?.steps.map(({ action }) => ({ action })) ?? []);
  if (!entry || steps.length === 0) return;
  const mask = maskerFor(call);
  const present = running.has(call) ? (call.step?.index ?? 0) : -1;
  const described = steps.map((step, index): TimelineStep & { action: string } => {
    const result = outcome?.steps[index] ?? (index === call.step?.index ? call.step.result : undefined);
    const status = index === present ? 'running' : (result?.status ?? (index < present ? 'done' : 'not_run'));
    return { action: step.action, text: mask(stepText(step, result)), status, error: result?.failure?.code };
  });
  entry.title = stepsTitle(described);
  entry.steps = described.map(({ text, status, error }) => ({ text, status, error }));
}

/** News of an earlier call's write belongs to that call: in place of the write as it stood, or else as one more. */
function noteLateWrite(teller: TimelineEntry, write: Write): void {
  const earlier = entries.filter(
    (entry) => entry.clientId === teller.clientId && entry !== teller && entry.steps.length > 0,
  );
  const isOpen = (known: Write) => /^(unanswered|held)$/.test(known.state) && routeOf(known) === routeOf(write);
  const maker = earlier.findLast(({ writes }) => writes.some(isOpen)) ?? earlier.at(-1) ?? teller;
  const at = maker.writes.findIndex(isOpen);
  maker.writes = at < 0 ? [...maker.writes, write] : maker.writes.with(at, write);
}

export function beginCall(call: Call, args: unknown): (reply: Reply, error: ErrorCode | undefined) => void {
  const deed = toolDeed(call.tool, args);
  const entry: TimelineEntry = {
    id: crypto.randomUUID(),
    clientId: call.client.id,
    agent: labelOf(call.client),
    tool: call.tool,
    startedAt: Date.now(),
    title: deed,
    site: hostWithPort((args as { url?: string }).url),
    subject: maskerFor(call)(subjectOf(args)),
    steps: [],
    commits: [],
    writes: [],
    validation: [],
  };
  const own = entries.filter(({ clientId }) => clientId === entry.clientId);
  if (own[0] && own.length >= MAX_PER_CLIENT) entries.splice(entries.indexOf(own[0]), 1);
  entries.push(entry);
  entries.splice(0, entries.length - MAX_ENTRIES);
  const record: Tracked = { entry, steps: stepsOf(args) };
  tracked.set(call, record);
  running.add(call);
  changed();

  return ({ blocks, outcome }, error) => {
    const ms = Date.now() - entry.startedAt;
    const landedOn = hostWithPort(record.tab && loadOf(record.tab.id).committedUrl);
    // Written up once the reply is on its way.
    setTimeout(() => {
      running.delete(call);
      entry.title = deedTitle(deed, error ? 'failed' : 'done');
      describeSteps(call, outcome);
      const text = blocks.map((block) => (block.type === 'text' ? block.text : '')).join('\n');
      entry.site = call.tool === 'navigate' && !error ? (landedOn ?? entry.site) : (entry.site ?? landedOn);
      entry.writes = outcome?.writes.filter(({ isEarlier }) => !isEarlier) ?? [];
      for (const write of outcome?.writes ?? []) if (write.isEarlier) noteLateWrite(entry, write);
      entry.validation = outcome?.validation.map((line) => clip(line, MAX_VALIDATION)) ?? [];
      if (entry.validation.length > 0) record.onValidation?.(entry.validation);
      entry.end = { ms, tokens: estimateTokens(text), error };
      changed();
    });
  };
}

/**
 * For a piece of work that the server runs in the extension: a row, a flow, a page of a list. Of the pieces of one
 * `series` only the latest stays, since Jobs and Sent tell of the rest.
 */
export async function onTimeline<T>(call: Call, series: string | undefined, work: () => Promise<T>): Promise<T> {
  const earlier = series
    ? entries.findLastIndex((entry) => entry.series === series && entry.clientId === call.client.id)
    : -1;
  const { end, startedAt = 0 } = entries[earlier] ?? {};
  if (end && Date.now() - startedAt - end.ms < SERIES_GAP_MS) entries.splice(earlier, 1);
  const record = beginCall(call, {});
  Object.assign(tracked.get(call)?.entry ?? {}, { series });
  let error: ErrorCode | undefined;
  try {
    return await work();
  } catch (thrown) {
    error = toFailure(thrown).code;
    throw thrown;
  } finally {
    const outcome = call.outcome && mapTexts(call.outcome, maskerFor(call));
    record(
      { isError: error !== undefined, blocks: [], outcome },
      error ?? outcome?.steps.find(({ failure }) => failure)?.failure?.code,
    );
  }
}

/** The entry's site is the one that the call began on. */
export function noteCallTab(call: Call, tab: ClientTab): void {
  const record = tracked.get(call);
  if (!record || record.tab) return;
  record.tab = tab;
  record.entry.site ??= hostWithPort(loadOf(tab.id).committedUrl);
}

/** Gives a function that takes the commit's writes, whenever they change. */
export function noteCommit(
  call: Call,
  action: string,
  onValidation: (lines: string[]) => void,
): (writes: Write[]) => void {
  const commit: TimelineEntry['commits'][number] = { action, writes: [] };
  const record = tracked.get(call);
  if (record) {
    record.entry.commits.push(commit);
    record.onValidation = onValidation;
  }
  changed();
  return (writes) => {
    commit.writes = writes;
    changed();
  };
}

function changed(): void {
  timelineChanged.emit();
  saving ??= setTimeout(() => {
    saving = undefined;
    // Past the storage quota, the timeline merely goes with the worker.
    timeline()
      .then((all) => browser.storage.session.set({ [KEY]: all }))
      .catch(() => {});
  }, SAVE_DELAY_MS);
}
