// The commits that went out, with the site's answers. One storage key each, so that a long job does not rewrite them all.
import browser from 'webextension-polyfill';
import type { CommitDetails, ShownValue } from '#messages/prompts';
import { SENT_VERSION, type SentEntry } from '#messages/sent';
import type { Write } from '#shared/protocol/results';
import { homeOf } from '#shared/snapshot/marks';
import { Emitter } from '../browser/emitter';
import { notifyFrame } from '../browser/notify-frame';
import type { Call } from '../clients/call';
import { labelOf } from './agent-labels';
import { maskedDetails, maskerFor } from './masking';
import { noteCommit } from './timeline';

const PREFIX = 'sent:';
const MAX_ENTRIES = 1000;
/** In characters of JSON. At three bytes for each, all of it fits the browser's 10 MB with room for the rules. */
const MAX_SIZE = 2_000_000;
const MAX_VALUES_SIZE = 60_000;
const MAX_TEXT = 20_000;
/** Of writes, and of the page's messages. */
const MAX_LINES = 20;

/** Oldest first, by id, with each one's size. */
type SentLog = Map<string, { entry: SentEntry; size: number }>;

let log: Promise<SentLog> | undefined;
let view: { entries: SentEntry[] } | undefined;

export const sentChanged = new Emitter();

export interface SentRecord {
  /** Call it with all the writes that the commit has caused, whenever one starts or ends. */
  setWrites(writes: Write[]): void;
}

const sized = (entry: SentEntry) => ({ entry, size: JSON.stringify(entry).length });

/** An entry of another version is left as it is, for the release that can read it. */
async function load(): Promise<SentLog> {
  const entries = Object.entries(await browser.storage.local.get(null)).flatMap(([key, value]) => {
    const { version, data } = (value ?? {}) as { version?: number; data?: SentEntry };
    return key.startsWith(PREFIX) && version === SENT_VERSION && data ? [data] : [];
  });
  return new Map(entries.sort((a, b) => a.at - b.at).map((entry) => [entry.id, sized(entry)]));
}

function opened(): Promise<SentLog> {
  log ??= load();
  return log;
}

function changed(): void {
  view = undefined;
  sentChanged.emit();
}

/** The same object until something changes. */
export async function sentView(): Promise<{ entries: SentEntry[] }> {
  const kept = await opened();
  view ??= { entries: [...kept.values()].map(({ entry }) => entry).reverse() };
  return view;
}

export async function clearSent(): Promise<void> {
  (await opened()).clear();
  changed();
  const keys = Object.keys(await browser.storage.local.get(null));
  await browser.storage.local.remove(keys.filter((key) => key.startsWith(PREFIX)));
}

async function save(entry: SentEntry, { isNew }: { isNew: boolean }): Promise<void> {
  const kept = await opened();
  // A late answer must not bring back what the person has cleared.
  if (!isNew && !kept.has(entry.id)) return;
  kept.set(entry.id, sized(entry));
  let total = [...kept.values()].reduce((sum, { size }) => sum + size, 0);
  const dropped: string[] = [];
  for (const [id, { size }] of kept) {
    if (kept.size <= MAX_ENTRIES && total <= MAX_SIZE) break;
    kept.delete(id);
    dropped.push(PREFIX + id);
    total -= size;
  }
  changed();
  const saving = browser.storage.local.set({ [PREFIX + entry.id]: { version: SENT_VERSION, data: entry } });
  await Promise.all([saving, dropped.length > 0 && browser.storage.local.remove(dropped)]);
}

function shortened(text: string): string {
  const rest = text.length - MAX_TEXT;
  return rest > 0 ? `${text.slice(0, MAX_TEXT).toWellFormed()}… (${rest} more characters)` : text;
}

/** The changes come first among the values, so they are the last to be left out. */
function withinSize(all: ShownValue[]): Pick<SentEntry, 'values' | 'valuesLeftOut'> {
  const values: ShownValue[] = [];
  let size = 0;
  for (const { label, value, was } of all) {
    const kept = { label, value: shortened(value), was: was && shortened(was) };
    size += JSON.stringify(kept).length;
    if (size > MAX_VALUES_SIZE) return { values, valuesLeftOut: all.length - values.length };
    values.push(kept);
  }
  return { values };
}

/** For the moment when a commit is let go. */
export function recordSent(call: Call, commit: CommitDetails, { wasAsked }: { wasAsked: boolean }): SentRecord {
  const mask = maskerFor(call);
  const details = maskedDetails(call, commit);
  const { request } = details;
  const entry: SentEntry = {
    ...details,
    ...withinSize(details.values),
    request: request && { ...request, body: request.body && shortened(request.body) },
    id: crypto.randomUUID(),
    at: Date.now(),
    client: labelOf(call.client).name,
    wasAsked,
    writes: [],
  };
  const warn = () => call.notes.add("note: the browser did not store this commit in Pillion's Sent list.");
  save(entry, { isNew: true }).catch(warn);
  if (commit.control) void notifyFrame(homeOf(commit.control), 'noteFieldsSent', {});
  const tellTimeline = noteCommit(call, entry.action, (lines) => {
    entry.validation = lines.slice(0, MAX_LINES);
    save(entry, { isNew: false }).catch(warn);
  });
  return {
    setWrites(writes) {
      entry.writes = writes.slice(0, MAX_LINES).map(({ method, route, operation, state, status }) => ({
        method,
        route: mask(route),
        operation: operation && mask(operation),
        state,
        status,
      }));
      tellTimeline(entry.writes);
      save(entry, { isNew: false }).catch(warn);
    },
  };
}
