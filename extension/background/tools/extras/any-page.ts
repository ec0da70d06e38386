import { attach } from '../../browser/debugger';
import type { Call } from '../../clients/call';
import type { Page } from '../../clients/page';
import { checkUrl } from '../../guard/policy';
import { chooseTab, inTab, openTab } from '../with-page';

/**
 * For a tool that works on the tab and not on its page, which may be an error page, as it is when the tab is offline.
 * `orOpen`: a client with no tab gets a blank one, so that a setting is in force from the first load.
 */
export async function withAnyPage<T>(
  call: Call,
  { tab: name, orOpen }: { tab?: string; orOpen?: boolean },
  work: (page: Page) => Promise<T>,
): Promise<T> {
  const opens = orOpen && !name && !call.client.defaultTab;
  const tab = opens ? await openTab(call, { show: true }) : chooseTab(call, name);
  call.client.makeDefault(tab);
  return inTab(call, tab, async (page) => {
    const { url } = await page.info();
    if (url !== '' && url !== 'about:blank') checkUrl(call, url);
    await attach(tab.id);
    return work(page);
  });
}
