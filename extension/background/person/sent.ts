// The commits that went out, with the site's answers. One storage key each, so that a long job does not rewrite them all.
import browser from 'webextension-polyfill';
import type { CommitDetails } from '#messages/prompts';
import type { SentEntry } from '#messages/sent';
import type { Write } from '#shared/protocol/results';
import { Emitter } from '../browser/emitter';
import type { Call } from '../clients/call';
import { maskedDetails, maskerFor } from './masking';

const VERSION = 1;
const PREFIX = 'sent:';

export const sentChanged = new Emitter();

export interface SentRecord {
  /** Call it with all the writes that the commit has caused, whenever one starts or ends. */
  setWrites(writes: Write[]): void;
}

/** For the moment when a commit is let go. */
export function recordSent(call: Call, commit: CommitDetails, { wasAsked }: { wasAsked: boolean }): SentRecord {
  const mask = maskerFor(call);
  const entry: SentEntry = {
    ...maskedDetails(call, commit),
    id: crypto.randomUUID(),
    at: Date.now(),
    client: call.client.name,
    wasAsked,
    writes: [],
  };
  const save = () => {
    void browser.storage.local.set({ [PREFIX + entry.id]: { version: VERSION, data: entry } });
    sentChanged.emit();
  };
  save();
  return {
    setWrites(writes) {
      entry.writes = writes.map(({ method, route, operation, state, status }) => ({
        method,
        route: mask(route),
        operation: operation && mask(operation),
        state,
        status,
      }));
      save();
    },
  };
}
