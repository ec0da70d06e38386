// A frame needs secrets only to mask them, and a page that took over its process could read whatever it is given.
import { hostOf, isWithin } from '#shared/policy/hosts';
import type { Secret } from '#shared/protocol/settings';
import type { Call } from './call';
import type { Client } from './client';
import { ownedState } from './owner';

const idsOf = ownedState((_: Client) => new Map<string, string>());

/** Stands for the call's secrets, and says nothing about them. */
export function secretsIdOf({ client, settings: { secrets } }: Call): string | undefined {
  if (secrets.length === 0) return undefined;
  const [ids, key] = [idsOf(client), JSON.stringify(secrets)];
  if (!ids.has(key)) ids.set(key, crypto.randomUUID());
  return ids.get(key);
}

export function secretsOfSite(secrets: Secret[], url: string): string[] {
  const host = hostOf(url);
  return secrets
    .filter(({ sites }) => host !== undefined && sites.some((site) => isWithin(host, site)))
    .map(({ value }) => value);
}
