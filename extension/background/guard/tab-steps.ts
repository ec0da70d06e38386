// The steps that have no element: going to an address, moving in history, answering a dialog, running a script.
import type { Commit, Intent, PageIntent } from '#messages/guard';
import { judgeAddress } from '#shared/policy/addresses';
import { judgeNativeDialog } from '#shared/policy/clicks';
import { commit, HARMLESS, type Ruling } from '#shared/policy/signals';
import { quote, quoteAddress } from '#shared/snapshot/notation';
import { send } from '../browser/debugger';
import { openDialog } from '../browser/dialogs';
import { requestsOf } from '../browser/requests';
import type { ClientTab } from '../clients/client';
import { ownedState } from '../clients/owner';
import type { Page } from '../clients/page';

export type TabIntent = Exclude<Intent, PageIntent>;

/** The address of the tab's last POST, if that only searched or filtered. */
const lastPostOf = ownedState((_: ClientTab): { harmlessUrl?: string } => ({}));

const withoutFragment = (url: string) => url.split('#', 1)[0] ?? url;

export function notePost(tab: ClientTab, harmlessUrl: string | undefined): void {
  lastPostOf(tab).harmlessUrl = harmlessUrl && withoutFragment(harmlessUrl);
}

function toCommit(
  ruling: Ruling,
  url: string,
  action: string,
  subject: string,
  values: Commit['values'],
): Commit | undefined {
  return ruling.kind === 'commit'
    ? { url, action, subject, values, why: ruling.why, contents: JSON.stringify(values) }
    : undefined;
}

export function addressCommit(url: string): Commit | undefined {
  return toCommit(judgeAddress(url), url, 'Open an address that acts', quoteAddress(url), [
    { label: 'Address', value: url },
  ]);
}

async function historyEntry({ tab }: Page, offset: number) {
  const history = await send(tab.id, 'Page.getNavigationHistory').catch(() => undefined);
  return history?.entries[history.currentIndex + offset];
}

async function wasPosted(page: Page, url: string): Promise<boolean> {
  const entry = await historyEntry(page, 0);
  const addresses = [url, entry?.userTypedURL ?? url].map(withoutFragment);
  const load = requestsOf(page.tab.id).findLast(
    (request) => request.type === 'main_frame' && addresses.includes(withoutFragment(request.url)),
  );
  if (load) return load.method === 'POST' && lastPostOf(page.tab).harmlessUrl !== withoutFragment(load.url);
  // The page was loaded before an agent came. A form sent by GET would have left a query.
  return entry?.transitionType === 'form_submit' && !url.includes('?');
}

async function historyCommit(
  page: Page,
  move: 'back' | 'forward' | 'reload',
  pageUrl: string,
): Promise<Commit | undefined> {
  // The browser never posts again by itself on going back, but it may well fetch an address again.
  if (move !== 'reload') return addressCommit((await historyEntry(page, move === 'back' ? -1 : 1))?.url ?? '');
  const ruling = (await wasPosted(page, pageUrl))
    ? commit('this page answers a form, which reloading would send again')
    : HARMLESS;
  return (
    toCommit(ruling, pageUrl, 'Reload, and send the form again', 'reload', [{ label: 'Address', value: pageUrl }]) ??
    addressCommit(pageUrl)
  );
}

export async function tabCommit(page: Page, intent: TabIntent): Promise<Commit | undefined> {
  if (intent.kind === 'navigate') return addressCommit(intent.url);
  const { url } = await page.info();
  switch (intent.kind) {
    case 'history':
      return historyCommit(page, intent.move, url);
    case 'declared':
      return toCommit(commit('it can change what the site holds'), url, intent.action, quote(intent.action, 80), []);
    case 'accept': {
      const { type, message } = openDialog(page.tab.id) ?? intent.dialog;
      const values = [{ label: 'The page asks', value: message }];
      return toCommit(
        judgeNativeDialog(type, message),
        url,
        "Accept the page's dialog",
        `accepting "${quote(message, 120)}"`,
        values,
      );
    }
  }
}
