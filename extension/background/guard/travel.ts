// The questions about where an agent goes, and about what it takes along from one site to another.
import { compact, distinctiveParts, textInAddress } from '#shared/policy/carried-text';
import { asksPerson } from '#shared/policy/site-policy';
import { siteOf } from '#shared/policy/sites';
import { PillionError } from '#shared/protocol/errors';
import { loadOf } from '../browser/loading';
import type { Call } from '../clients/call';
import type { Client, ClientTab } from '../clients/client';
import { ownedState } from '../clients/owner';
import { askCarry, askNewSite, type Decision } from '../person/approvals';
import { asksBeforeNewSites } from '../person/preferences';

/** Of each site, and of what the agent has entered, the latest so many letters are remembered. */
const LETTERS_KEPT = 200_000;
const SITES_KEPT = 20;

const travelsOf = ownedState((_client: Client) => ({
  /** By site, the address last read there and all the text that replies have shown of it. */
  read: new Map<string, { url: string; text: string }>(),
  /** What the agent entered before it had read it anywhere, and so had from the person. */
  own: '',
  allowedPairs: new Set<string>(),
  allowedSites: new Set<string>(),
}));
const tabsUsed = new WeakMap<Call, Set<ClientTab>>();

export function noteTabUsed(call: Call, tab: ClientTab): void {
  tabsUsed.set(call, (tabsUsed.get(call) ?? new Set<ClientTab>()).add(tab));
}

/** For the text of each reply. It stays in memory, and goes with the client. */
export function noteReply(call: Call, reply: string): void {
  const { read } = travelsOf(call.client);
  for (const tab of tabsUsed.get(call) ?? []) {
    const url = loadOf(tab.id).committedUrl ?? '';
    const site = siteOf(url);
    if (!site) continue;
    const text = `${read.get(site)?.text ?? ''} ${compact(reply.replace(/\[e\d+ /g, ''))}`.slice(-LETTERS_KEPT);
    read.delete(site);
    read.set(site, { url, text });
  }
  for (const oldest of read.keys()) if (read.size > SITES_KEPT) read.delete(oldest);
}

function checkDecision(decision: Decision, what: string): void {
  if (decision === 'no')
    throw new PillionError(
      'denied',
      `The person said no to ${what}. Nothing was done. Ask them what they want instead.`,
    );
  if (decision === 'pending')
    throw new PillionError(
      'pending',
      `The person has not answered in Pillion's window about ${what}. Nothing was done. Tell them, and repeat the call to go on waiting.`,
    );
}

/** The other sites whose text may not go to this address unasked. */
function sourcesFor({ client, policy }: Call, url: string): { from: string; pair: string; text: string }[] {
  const { read, allowedPairs } = travelsOf(client);
  const site = siteOf(url);
  const asks = (address: string) => asksPerson(policy.modeFor(address));
  return [...read]
    .filter(([other, source]) => site !== undefined && other !== site && (asks(url) || asks(source.url)))
    .map(([other, source]) => ({ from: source.url, pair: `${other} ${site}`, text: source.text }))
    .filter(({ pair }) => !allowedPairs.has(pair));
}

export function mayCarryTo(call: Call, text: string, url: string): boolean {
  return sourcesFor(call, url).length > 0 && distinctiveParts(text).length > 0;
}

export function noteOwnText({ client }: Call, text: string): void {
  const travels = travelsOf(client);
  const parts = distinctiveParts(text);
  const isRead = parts.some(({ pieces }) =>
    [...travels.read.values()].some((source) => pieces.some((piece) => source.text.includes(piece))),
  );
  if (parts.length > 0 && !isRead) travels.own = `${travels.own} ${compact(text)}`.slice(-LETTERS_KEPT);
}

/** Returns once `outgoing` may go to `url`. */
export async function checkCarried(call: Call, outgoing: string, url: string, by: 'address' | 'field'): Promise<void> {
  const travels = travelsOf(call.client);
  const known = `${travels.own} ${travels.read.get(siteOf(url) ?? '')?.text ?? ''}`;
  for (const { from, pair, text } of sourcesFor(call, url)) {
    // A link that the first site offers carries only what that site chose to put in it.
    if (by === 'address' && text.includes(compact(url))) continue;
    const carried = distinctiveParts(outgoing).find(({ pieces }) =>
      pieces.some((piece) => text.includes(piece) && !known.includes(piece)),
    );
    if (!carried) continue;
    checkDecision(
      await askCarry(call, { text: carried.text, from, url, by }),
      `taking text from ${siteOf(from)} to ${siteOf(url)}`,
    );
    travels.allowedPairs.add(pair);
  }
  noteOwnText(call, outgoing);
}

export async function checkNewSite(call: Call, url: string): Promise<void> {
  const { allowedSites } = travelsOf(call.client);
  const site = siteOf(url);
  if (!site || allowedSites.has(site) || !(await asksBeforeNewSites())) return;
  checkDecision(await askNewSite(call, url), `working on ${site}`);
  allowedSites.add(site);
}

/** For an address that the agent itself has given. */
export async function checkTravel(call: Call, url: string): Promise<void> {
  await checkNewSite(call, url);
  await checkCarried(call, textInAddress(url, siteOf(url) ?? ''), url, 'address');
}
