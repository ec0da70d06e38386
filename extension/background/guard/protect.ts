// Has the browser itself refuse what an agent's tabs may not request. Session rules outlast this worker and do not
// depend on the debugger, so they fail closed.
import browser from 'webextension-polyfill';
import { hostOf } from '#shared/policy/hosts';
import { type BlockedRequests, blocksFor, FIRST_TOOL_RULE_ID, madeBy } from '#shared/policy/network-rules';
import type { SiteRules } from '#shared/policy/site-policy';
import { messageOf, PillionError } from '#shared/protocol/errors';
import { isAttached } from '../browser/debugger';
import type { Call } from '../clients/call';
import type { Client, ClientTab } from '../clients/client';
import { ownedState } from '../clients/owner';
import { allClients } from '../clients/registry';
import { isLent } from '../person/lending';
import { readRules } from '../person/rules';
import { refusedRequests } from './refusals';

type Condition = chrome.declarativeNetRequest.RuleCondition;

const NO_TAB = -1;
/** A page may open a popup for this long after a click. */
const ACTIVATION_MS = 5000;

interface Protection {
  /** The sites that the client's tabs have shown, or are about to. */
  hosts: Set<string>;
  /** While set, any tab but these may be a popup whose id is not known yet. */
  olderTabs?: number[];
  uncover?: ReturnType<typeof setTimeout>;
  hasBlocks?: boolean;
}

const protectionOf = ownedState((_: Client): Protection => ({ hosts: new Set() }));
let applied: string | undefined;
let lastSync: Promise<unknown> = Promise.resolve();

/** Without a list of types, a rule leaves out the top document. */
function conditionOf({ what, ...domains }: BlockedRequests): Condition {
  const everyType = Object.values(chrome.declarativeNetRequest.ResourceType);
  if (what === 'pages') return { ...domains, resourceTypes: ['main_frame', 'sub_frame', 'object'] };
  // A WebSocket counts as having no method, so this takes it in. A preflight sends nothing, and some GETs need one.
  return {
    ...domains,
    resourceTypes: everyType,
    ...(what === 'writes' && { excludedRequestMethods: ['get', 'options'] }),
  };
}

async function conditionsFor(client: Client, rules: SiteRules): Promise<Condition[]> {
  const protection = protectionOf(client);
  const blocks = blocksFor(client.settings, rules);
  const tabIds = client
    .workingTabs()
    .filter((tab) => !isLent(tab))
    .map(({ id }) => id)
    .sort((a, b) => a - b);
  protection.hasBlocks = blocks.length > 0;
  if (blocks.length === 0 || tabIds.length === 0) return [];
  const frames = await Promise.all(
    tabIds.map((tabId) => browser.webNavigation.getAllFrames({ tabId }).catch(() => [])),
  );
  for (const frame of frames.flat()) expectSite(client, frame?.url ?? '');

  return blocks.flatMap((block) => {
    const conditions: Condition[] = [{ ...conditionOf(block), tabIds }];
    const bySite = madeBy(block, [...protection.hosts]);
    const { olderTabs } = protection;
    // A service worker's requests belong to no tab.
    if (bySite && block.what !== 'pages') conditions.push({ ...conditionOf(bySite), tabIds: [NO_TAB] });
    if (bySite && olderTabs)
      conditions.push({
        ...conditionOf(bySite),
        resourceTypes: ['main_frame'],
        excludedTabIds: [NO_TAB, ...olderTabs],
      });
    return conditions;
  });
}

/** With the debugger gone nothing would stop the page's retry of a write that was refused, so its address is blocked. */
async function refusalConditions(tab: ClientTab): Promise<Condition[]> {
  if (isAttached(tab.id)) return [];
  return (await refusedRequests(tab)).map(({ method, address }) => ({
    urlFilter: `|${address}^`,
    requestMethods: [(/^(GET|POST|PUT|PATCH|DELETE)$/.test(method) ? method.toLowerCase() : 'other') as 'other'],
    tabIds: [tab.id],
  }));
}

async function apply(): Promise<void> {
  const rules = await readRules();
  const conditions = (await Promise.all(allClients().map((client) => conditionsFor(client, rules)))).flat();
  const tabs = allClients().flatMap((client) => client.workingTabs());
  conditions.push(...(await Promise.all(tabs.map(refusalConditions))).flat());
  const wanted = JSON.stringify(conditions);
  if (wanted === applied) return;
  const present = await chrome.declarativeNetRequest.getSessionRules();
  await chrome.declarativeNetRequest.updateSessionRules({
    removeRuleIds: present.map(({ id }) => id).filter((id) => id < FIRST_TOOL_RULE_ID),
    addRules: conditions.map((condition, index) => ({ id: index + 1, action: { type: 'block' }, condition })),
  });
  applied = wanted;
}

/** Brings the browser's rules in line with every client's tabs, flags and site rules, in one atomic change. */
export async function syncProtection(): Promise<void> {
  const synced = lastSync.then(apply);
  lastSync = synced.catch(() => {});
  await synced.catch((error: unknown) => {
    throw new PillionError(
      'not_allowed',
      `The browser did not take the rules that protect this tab, so nothing was done: ${messageOf(error)}`,
    );
  });
}

/** For changes outside a call. A failure leaves the earlier rules in force, and fails the next call. */
export function refreshProtection(): void {
  syncProtection().catch(() => {});
}

/** Says whether the site is new to this client. */
export function expectSite(client: Client, url: string): boolean {
  const { hosts } = protectionOf(client);
  const host = hostOf(url);
  if (host === undefined || hosts.has(host)) return false;
  hosts.add(host);
  return true;
}

/** A popup's first request leaves before its tab can be named in a rule, so for a moment every new tab is covered. */
export async function protectStep({ client }: Call): Promise<void> {
  const protection = protectionOf(client);
  if (!protection.hasBlocks) return;
  protection.olderTabs = (await browser.tabs.query({})).flatMap(({ id }) => id ?? []);
  clearTimeout(protection.uncover);
  await syncProtection();
}

export function endStepProtection({ client }: Call): void {
  const protection = protectionOf(client);
  if (!protection.olderTabs) return;
  clearTimeout(protection.uncover);
  protection.uncover = setTimeout(() => {
    protection.olderTabs = undefined;
    refreshProtection();
  }, ACTIVATION_MS);
}
