import browser from 'webextension-polyfill';
import { maskSecrets } from '#shared/policy/mask';
import { PillionError, toFailure } from '#shared/protocol/errors';
import { fitBudget } from '#shared/text/paging';
import type { tabs } from '#shared/tools/acting';
import { attach } from '../browser/debugger';
import { openDialog, refuseIfDialog } from '../browser/dialogs';
import { loadOf } from '../browser/loading';
import { untilTab } from '../browser/watched-tabs';
import type { Call } from '../clients/call';
import type { ClientTab } from '../clients/client';
import { isTabBusy } from '../clients/queue';
import { agentTabs } from '../clients/registry';
import { guardUrl } from '../guard/gate';
import { checkUrl } from '../guard/policy';
import { decorateTab } from '../person/presence';
import { personToFinish } from '../person/turn';
import { goTo, parseDestination } from '../steps/navigation';
import { loadedTabLine } from '../steps/opened-tabs';
import { arrive } from '../view/arrive';
import { tabLine } from '../view/header';
import type { Handler } from './handler';
import { inTab, openTab, withPage, workingTabNamed } from './with-page';

const LIST_TOKENS = 6000;
const MOST_OPENED = 20;
const LOAD_MS = 9000;
const CLOSE_MS = 5000;
/** An agent that has made no call for this long no longer keeps others out of its tabs. */
const CLAIM_MS = 120_000;

async function list({ client, policy, settings }: Call): Promise<string> {
  const masked = (text: string) => maskSecrets(text, settings.secrets);
  const all = await browser.tabs.query({});
  const lines: string[] = [];
  let unlisted = 0;
  const isOwn = (id = -1) => client.workingTab(id) !== undefined;
  for (const tab of [...all.filter(({ id }) => isOwn(id)), ...all.filter(({ id }) => !isOwn(id))]) {
    const { id, title = '', active } = tab;
    const url = tab.url && tab.url !== 'about:blank' ? tab.url : (tab.pendingUrl ?? '');
    const isOpenToAgent = /^https?:/.test(url) && !policy.blockReason(url);
    if (id === undefined || (!isOpenToAgent && !isOwn(id))) {
      if (!url.startsWith(browser.runtime.getURL(''))) unlisted++;
      continue;
    }
    const name = client.nameTab(id);
    const holder = isOwn(id)
      ? name === client.defaultTab
        ? 'current'
        : 'yours'
      : agentTabs(id).length > 0 && "another agent's";
    const flags = [
      holder,
      active && 'in front',
      isOwn(id) && loadOf(id).phase !== 'idle' && 'loading',
      openDialog(id) && 'dialog open',
    ].filter(Boolean);
    const line = isOpenToAgent
      ? tabLine(name, { title: masked(title).slice(0, 80), url: masked(url).slice(0, 120) })
      : `${name} shows nothing that you may read`;
    lines.push(flags.length > 0 ? `${line} (${flags.join(', ')})` : line);
  }
  const { shown, rest } = fitBudget(lines.join('\n'), LIST_TOKENS);
  return [
    shown || 'No web page is open. Open one with navigate.',
    rest && `${rest.split('\n').length} more tabs do not fit here`,
    unlisted > 0 && `${unlisted} not listed: browser pages or blocked sites`,
  ]
    .filter(Boolean)
    .join('\n');
}

async function open(call: Call, written: string[]): Promise<string> {
  if (written.length === 0 || written.length > MOST_OPENED)
    throw new PillionError('bad_args', `open needs urls: from 1 to ${MOST_OPENED} addresses.`);
  const urls = written.map((each) => {
    const destination = parseDestination(each);
    if (!('url' in destination))
      throw new PillionError('bad_args', 'open takes addresses; navigate goes back, forward or reloads.');
    guardUrl(call, destination.url);
    return destination.url;
  });
  const opened = await Promise.all(
    urls.map(async (url, index) => {
      const tab = await openTab(call, { show: index === 0 });
      if (index === 0) call.client.makeDefault(tab);
      return inTab(call, tab, async (page) => {
        await attach(tab.id);
        await goTo(page, { url });
        return (await loadedTabLine(call, tab, LOAD_MS)) ?? `${tab.name} has closed`;
      });
    }),
  );
  return opened.join('\n');
}

async function use(call: Call, name: string): Promise<string> {
  const { client } = call;
  const tabId = client.tabIdOf(name);
  if (!client.workingTab(tabId)) {
    const { url = '', pendingUrl } = await browser.tabs.get(tabId);
    checkUrl(call, url || (pendingUrl ?? ''));
    for (const { client: holder } of agentTabs(tabId)) {
      if (isTabBusy(tabId) || (holder.connected && Date.now() - holder.lastCallAt < CLAIM_MS)) {
        throw new PillionError(
          'not_allowed',
          `Another agent is working in ${name}. Open its address in a tab of your own, or try when that agent has left or been idle for two minutes.`,
        );
      }
      holder.release(tabId);
    }
    decorateTab(client.adopt(tabId));
  }
  return withPage(call, { tab: name }, (page) => arrive(page, {}));
}

/** Does not wait its turn, so that a hung tab can be closed. */
async function close(call: Call, tab: ClientTab): Promise<void> {
  const { signal } = call;
  await personToFinish({ call, tab });
  // A leave-page prompt can be answered only if the debugger was there before it.
  await attach(tab.id);
  const hadDialog = openDialog(tab.id) !== undefined;
  browser.tabs.remove(tab.id).catch(() => {});
  await untilTab(
    tab.id,
    () => tab.released.aborted || (!hadDialog && openDialog(tab.id) !== undefined),
    CLOSE_MS,
    signal,
  );
  if (!tab.released.aborted) refuseIfDialog(tab.id);
  if (!tab.released.aborted)
    throw new PillionError(
      'timeout',
      `${tab.name} has not closed; the page may be asking the person whether to leave.`,
    );
}

/** Every name is checked before any tab closes, and one that will not close does not keep the others open. */
async function closeAll(call: Call, names: string): Promise<string> {
  const { client } = call;
  const doomed = [...new Set(names.match(/[^\s,"[\]]+/g) ?? [names])].map((name) => workingTabNamed(call, name));
  const ends = await Promise.allSettled(doomed.map((tab) => close(call, tab)));
  const closed = doomed.filter(({ released }) => released.aborted).map(({ name }) => name);
  const wasDefault = closed.includes(client.defaultTab ?? '');
  if (wasDefault) client.defaultTab = client.workingTabs().at(-1)?.name;
  const line = `closed ${closed.join(' ')}${wasDefault && client.defaultTab ? `; calls now go to ${client.defaultTab}` : ''}`;
  const failures = ends.flatMap((end, index) =>
    end.status === 'rejected' ? { ...toFailure(end.reason), tab: doomed[index] } : [],
  );
  const [first] = failures;
  if (!first) return line;
  const causes = failures.map(({ tab, message }) => (doomed.length > 1 ? `${tab?.name}: ${message}` : message));
  throw new PillionError(first.code, [...causes, ...(closed.length > 0 ? [line] : [])].join('\n'));
}

export const tabsHandler: Handler<typeof tabs> = async (
  { urls = [], tab, action = urls.length > 0 ? 'open' : 'list' },
  call,
) => {
  if (action === 'list') return list(call);
  if (action === 'open') return open(call, urls);
  const name = tab || (action === 'close' ? call.client.defaultTab : undefined);
  if (!name) throw new PillionError('bad_args', `${action} needs tab, such as t2. List the tabs to see them.`);
  return action === 'use' ? use(call, name) : closeAll(call, name);
};
