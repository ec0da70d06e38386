import browser from 'webextension-polyfill';
import { z } from '#shared/zod';
import { stored } from '../browser/stored';

const INSTALL_PAGES = /^(\w+:\/\/extensions|https:\/\/chromewebstore\.google\.com)\b/;

/** An extension that is loaded from the command line is installed anew at every start. */
const welcomed = stored<boolean>('welcomed', 1, z.boolean(), false);

/** The page comes to the front only over the page that Pillion was installed from, never over someone's work. */
export async function welcomeOnce(): Promise<void> {
  if (await welcomed.read()) return;
  const [front] = await browser.tabs.query({ active: true, lastFocusedWindow: true });
  const url = browser.runtime.getURL('extension/ui/welcome.html');
  await browser.tabs.create({ url, active: INSTALL_PAGES.test(front?.url ?? '') });
  await welcomed.write(true);
}
