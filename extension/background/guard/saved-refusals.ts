// A tab's refusals outlive a stopped worker in session storage. Bodies, queries and steps are there only as digests.
import browser from 'webextension-polyfill';
import { z } from '#shared/zod';
import type { ClientTab } from '../clients/client';

/** It is part of the key, so a release leaves alone what it cannot read. */
const VERSION = 1;
/** A part of a path that is this long may be a token. */
const TOKEN = /(?<=[^/]\/)[^/]{20,}/g;

const refusal = z.object({
  method: z.string(),
  /** Without its query. A `*` stands for any text. */
  address: z.string(),
  /** The digests of the keys of the step that made it. */
  step: z.array(z.string()),
  refusedAt: z.number(),
});
const saved = z.array(z.tuple([z.string(), refusal]));

/** `isHeld`: it still waits for permission. That is not saved, since a held write is dropped with its worker. */
export type Refusal = z.infer<typeof refusal> & { isHeld?: boolean };
/** By the digest of the request. */
export type Refusals = Map<string, Refusal>;

const keyOf = ({ client, id }: ClientTab) => `refusals:${VERSION}:${client.id}:${id}`;

export async function loadRefusals(tab: ClientTab): Promise<Refusals> {
  const found = await browser.storage.session.get(keyOf(tab));
  return new Map(saved.safeParse(found[keyOf(tab)]).data);
}

export async function saveRefusals(tab: ClientTab, refusals: Refusals): Promise<void> {
  if (tab.ended.aborted) return;
  const entries = [...refusals].map(([digest, { method, address, step, refusedAt }]) => [
    digest,
    { method, address: address.replace(TOKEN, '*'), step, refusedAt },
  ]);
  // Past the storage quota, refusals merely end with the worker.
  await browser.storage.session.set({ [keyOf(tab)]: entries }).catch(() => {});
}

export function forgetSavedRefusals(tab: ClientTab): Promise<void> {
  return browser.storage.session.remove(keyOf(tab));
}
