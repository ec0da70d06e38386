// An agent that has lost a reply is apt to order twice. Each commit is recorded before it is made, as a hash.
import type { Commit } from '#messages/guard';
import { z } from '#shared/zod';
import { stored } from '../browser/stored';
import { digestOf } from './digest';

const REMEMBERED_MS = 10 * 60_000;

const record = stored('commits', 1, z.record(z.string(), z.number()), {});

/** The same for the same action with the same values, on one page. Any client counts, since one that restarts is new. */
export function fingerprintOf({ url, action, contents }: Commit): Promise<string> {
  return digestOf(JSON.stringify([url.replace(/#(?!!?\/).*/s, ''), action, contents]));
}

export async function repeatNoteFor(fingerprint: string): Promise<string | undefined> {
  const age = Date.now() - ((await record.read())[fingerprint] ?? 0);
  if (age > REMEMBERED_MS) return undefined;
  const ago = age < 90_000 ? `${Math.max(1, Math.round(age / 1000))} s` : `${Math.round(age / 60_000)} min`;
  return `Repeat: an identical step already went ahead ${ago} ago.`;
}

export async function recordCommit(fingerprint: string): Promise<void> {
  const now = Date.now();
  await record.update((times) => ({
    ...Object.fromEntries(Object.entries(times).filter(([, time]) => now - time <= REMEMBERED_MS)),
    [fingerprint]: now,
  }));
}
