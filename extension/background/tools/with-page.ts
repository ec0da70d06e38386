// The way every tool gets at a page: which tab, its turn, the site rules, the debugger.
import browser from 'webextension-polyfill';
import { PillionError } from '#shared/protocol/errors';
import { attach, send } from '../browser/debugger';
import { openDialog } from '../browser/dialogs';
import { loadOf, setLoadPhase } from '../browser/loading';
import { untilTab } from '../browser/watched-tabs';
import type { Call } from '../clients/call';
import type { ClientTab } from '../clients/client';
import { Page } from '../clients/page';
import { inTurn } from '../clients/queue';
import { enterTab } from '../guard/enter-tab';
import { guardUrl } from '../guard/gate';
import { checkUrl } from '../guard/policy';
import { checkNewSite } from '../guard/travel';
import { takePromptNotes } from '../network/browser-prompts';
import { decorateTab } from '../person/presence';
import { awaitTurn } from '../person/turn';
import { parseDestination } from '../steps/navigation';
import { refreshUnsettled } from '../steps/settle';
import { resumeSettings } from './extras/tab-setting';

const FIRST_RESPONSE_MS = 9000;

type Targets = string | undefined | (string | undefined)[];
/** `keepsDefault`: the client's other calls go on in the tab that they were in. */
type Where = { tab?: string; keepsDefault?: boolean };
type Work<T> = (page: Page) => Promise<T>;

export function workingTabNamed({ client }: Call, name: string): ClientTab {
  const tab = client.workingTab(client.tabIdOf(name));
  if (tab) return tab;
  throw new PillionError(
    'not_allowed',
    `${name} is not one of your tabs. If the person wants you there, take it up with tabs: action use.`,
  );
}

export function chooseTab(call: Call, name: string | undefined, target?: Targets): ClientTab {
  const { client } = call;
  if (name) return workingTabNamed(call, name);
  for (const written of [target].flat()) {
    const tabId = /^e\d+$/.test(written ?? '') ? client.refs.tabIdOf(written ?? '') : undefined;
    const tab = tabId === undefined ? undefined : client.workingTab(tabId);
    if (tab) return tab;
  }
  if (client.defaultTab) return workingTabNamed(call, client.defaultTab);
  throw new PillionError('no_tab', 'You have no tab yet. Open a page with navigate, or take up an open one with tabs.');
}

/** Blank at first, so that the debugger and the network rules are in place before anything loads. */
export async function openTab(call: Call, { show }: { show: boolean }): Promise<ClientTab> {
  const url = 'about:blank';
  const created = await browser.tabs
    .create({ url, active: false })
    .catch(async () => (await browser.windows.create({ url, focused: false })).tabs?.[0]);
  if (created?.id === undefined)
    throw new PillionError('no_tab', 'The browser did not open a tab. Ask the person to open a window.');
  const tab = call.client.adopt(created.id);
  decorateTab(tab);
  if (show && call.settings.watch === 'follow') await browser.tabs.update(tab.id, { active: true });
  return tab;
}

/** Runs `work` in the tab's turn, whatever the tab shows now. */
export function inTab<T>(call: Call, tab: ClientTab, work: Work<T>): Promise<T> {
  return inTurn(tab.id, call.signal, async () => {
    tab.released.throwIfAborted();
    const page = new Page(call, tab);
    // The next call's turn begins at once when this one is cancelled, so its clean-up cannot wait for the work.
    call.signal.addEventListener('abort', () => page.end(), { signal: page.ended });
    try {
      await enterTab(page);
      await awaitTurn(page);
      await resumeSettings(page);
      refreshUnsettled(tab);
      return await work(page);
    } finally {
      for (const note of takePromptNotes(tab.id)) call.notes.add(note);
      page.end();
    }
  });
}

async function wake(page: Page): Promise<void> {
  const { id, name } = page.tab;
  page.call.notes.add(`note: the browser had discarded ${name} to save memory, so it was loaded anew.`);
  setLoadPhase(id, 'asked');
  await browser.tabs.reload(id);
  await untilTab(id, () => loadOf(id).phase === 'idle', FIRST_RESPONSE_MS, page.call.signal);
}

/** A tab that was restored or woken in the background has no size until it is first shown. */
async function giveViewport(page: Page): Promise<void> {
  const tabId = page.tab.id;
  const { hasSize, windowId } = await page.info();
  if (hasSize || openDialog(tabId)) return;
  const [front] = await browser.tabs.query({ windowId, active: true });
  const size = { width: front?.width || 1280, height: front?.height || 800 };
  await send(tabId, 'Emulation.setDeviceMetricsOverride', { ...size, deviceScaleFactor: 0, mobile: false });
}

async function makeReadable(page: Page): Promise<void> {
  const { call, tab } = page;
  let { url, discarded, hasSize } = await page.info();
  const isBlank = () => url === '' || url === 'about:blank';
  // A page can write a whole document into a popup that has no address.
  const isWritten = async () =>
    tab.opener !== undefined && (await page.ask(0, 'frameOrigin', {}).catch(() => '')).startsWith('http');
  if (isBlank() && !openDialog(tab.id)) {
    const hasAnswered = await untilTab(tab.id, () => loadOf(tab.id).phase === 'idle', FIRST_RESPONSE_MS, call.signal);
    ({ url, discarded, hasSize } = await page.info());
    if (isBlank() && !hasAnswered)
      throw new PillionError(
        'timeout',
        `${tab.name} is still loading: its server has not answered. Try again, or navigate elsewhere.`,
      );
    if (isBlank() && !(await isWritten()))
      throw new PillionError('no_tab', `${tab.name} shows no page. Navigate to one.`);
  }
  if (!isBlank()) checkUrl(call, url);
  await checkNewSite(call, url);
  // The tab may have loaded before it was watched, or under an earlier worker.
  if (!isBlank()) loadOf(tab.id).committedUrl ??= url;
  if (discarded) await wake(page);
  const failure = loadOf(tab.id).phase === 'idle' && page.loadFailure();
  if (failure) throw failure;
  if ((await attach(tab.id)) && (discarded || !hasSize)) await giveViewport(page);
}

/** `target`: the call's targets, since a ref names its tab. */
export async function withPage<T>(call: Call, where: Where & { target?: Targets }, work: Work<T>): Promise<T> {
  const tab = chooseTab(call, where.tab, where.target);
  if (!where.keepsDefault) call.client.makeDefault(tab);
  return inTab(call, tab, async (page) => {
    await makeReadable(page);
    return work(page);
  });
}

/** For work that starts by going `to` somewhere: the tab may show anything, and is opened if there is none. */
export async function withPageToLeave<T>(call: Call, where: Where & { to: string }, work: Work<T>): Promise<T> {
  const { client } = call;
  const usual = client.workingTabs().find(({ name }) => name === client.defaultTab);
  // The browser is asked, since news of a tab closed a moment ago may not have come yet.
  const hasTab = where.tab || (usual && (await browser.tabs.get(usual.id).catch(() => undefined)));
  const destination = hasTab ? undefined : parseDestination(where.to);
  const url = destination && 'url' in destination ? destination.url : undefined;
  if (url) (call.allowSubmit ? checkUrl : guardUrl)(call, url);
  const tab = url ? await openTab(call, { show: true }) : chooseTab(call, where.tab);
  if (url || !where.keepsDefault) client.makeDefault(tab);
  return inTab(call, tab, async (page) => {
    await attach(tab.id);
    return work(page);
  });
}
