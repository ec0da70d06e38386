// The latest calls, for the side panel and the journal. They are kept in the browser's memory, never on disk.
import browser from 'webextension-polyfill';
import type { TimelineEntry } from '#messages/ui';
import type { Reply } from '#shared/protocol/calls';
import type { NodeId } from '#shared/snapshot/marks';
import { estimateTokens } from '#shared/text/tokens';
import { Emitter } from '../browser/emitter';
import type { Call } from '../clients/call';
import { outcomeOf, subjectOf, textOf } from './summary';

const MAX_PER_CLIENT = 100;
const MAX_ENTRIES = 400;
const SAVE_DELAY_MS = 1000;
const KEY = 'timeline-v1';
const INTERRUPTED = { ms: 0, tokens: 0, error: 'unknown_outcome', outcome: 'The extension was restarted.' };

const entries: TimelineEntry[] = [];
const running = new WeakMap<Call, TimelineEntry>();
let restored: Promise<void> | undefined;
let saving: ReturnType<typeof setTimeout> | undefined;

export const timelineChanged = new Emitter<void>();

export async function timeline(): Promise<TimelineEntry[]> {
  restored ??= browser.storage.session.get(KEY).then((saved) => {
    const earlier = (saved[KEY] ?? []) as TimelineEntry[];
    entries.unshift(...earlier.map((entry) => ({ end: INTERRUPTED, ...entry })));
  });
  await restored;
  return entries;
}

export function beginCall(call: Call, args: unknown): (reply: Reply) => void {
  const entry: TimelineEntry = {
    id: crypto.randomUUID(),
    clientId: call.client.id,
    client: call.client.name,
    tool: call.tool,
    startedAt: Date.now(),
    subject: subjectOf(args, call.settings.secrets),
  };
  const own = entries.filter(({ clientId }) => clientId === entry.clientId);
  if (own[0] && own.length >= MAX_PER_CLIENT) entries.splice(entries.indexOf(own[0]), 1);
  entries.push(entry);
  entries.splice(0, entries.length - MAX_ENTRIES);
  running.set(call, entry);
  changed();

  return (reply) => {
    const ms = Date.now() - entry.startedAt;
    // Counted once the reply is on its way.
    setTimeout(() => {
      entry.end = { ms, tokens: estimateTokens(textOf(reply)), ...outcomeOf(call.tool, args, reply) };
      changed();
    });
  };
}

/** A ref means nothing to the person, so the element's name goes beside it once that is known. */
export function nameRef(call: Call, node: NodeId, name: string): void {
  const entry = running.get(call);
  if (!entry || !name) return;
  const { refs } = call.client;
  const isRef = (ref: string) => refs.tabIdOf(ref) !== undefined && refs.nodeOf(ref) === node;
  entry.subject = entry.subject.replace(/\be\d+(?=,|$| to )/g, (ref) => (isRef(ref) ? `${name} (${ref})` : ref));
  changed();
}

function changed(): void {
  timelineChanged.emit();
  saving ??= setTimeout(() => {
    saving = undefined;
    void timeline().then((all) => browser.storage.session.set({ [KEY]: all }));
  }, SAVE_DELAY_MS);
}
