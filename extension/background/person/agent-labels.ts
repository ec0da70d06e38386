// A name and a colour for each session, since one client often runs several.
import browser from 'webextension-polyfill';
import { AGENT_COLOURS, type AgentLabel } from '#messages/timeline';
import type { Client } from '../clients/client';
import { allClients } from '../clients/registry';

const KEY = 'agent-labels';
/** Those of sessions that have left stay taken for a while, since their calls are still in the timeline. */
const MAX_KEPT = 40;

const labels = new Map<string, AgentLabel>();

/** A restarted worker has to find each session's tab group by its title. */
export async function restoreLabels(): Promise<void> {
  const saved = (await browser.storage.session.get(KEY))[KEY] as [string, AgentLabel][] | undefined;
  for (const [id, label] of saved ?? []) labels.set(id, label);
}

function newLabel(clientName: string): AgentLabel {
  const taken = [...labels.values()];
  const nameOf = (number: number) => (number === 1 ? clientName : `${clientName} ${number}`);
  let number = 1;
  while (taken.some(({ name }) => name === nameOf(number))) number++;
  const inUse = allClients().map(({ id }) => labels.get(id)?.colour);
  const lastUse = (colour: AgentLabel['colour']) =>
    inUse.includes(colour) ? taken.length : taken.findLastIndex((label) => label.colour === colour);
  return {
    name: nameOf(number),
    number,
    colour: AGENT_COLOURS.reduce((best, colour) => (lastUse(colour) < lastUse(best) ? colour : best)),
  };
}

export function labelOf(client: Client): AgentLabel {
  const known = labels.get(client.id);
  if (known) return known;
  const label = newLabel(client.name);
  labels.set(client.id, label);
  const gone = [...labels.keys()].filter((id) => !allClients().some((other) => other.id === id));
  for (const id of gone.slice(0, -MAX_KEPT)) labels.delete(id);
  void browser.storage.session.set({ [KEY]: [...labels] });
  return label;
}
