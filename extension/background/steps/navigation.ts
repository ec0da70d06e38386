import browser from 'webextension-polyfill';
import { PillionError } from '#shared/protocol/errors';
import { attach, send } from '../browser/debugger';
import { refuseIfDialog } from '../browser/dialogs';
import { loadOf, setLoadPhase } from '../browser/loading';
import { within } from '../browser/time';
import type { Page } from '../clients/page';
import { guarded } from '../guard/gate';
import { checkUrl } from '../guard/policy';
import { acting } from './watch';

/** A hung page never acknowledges a reload. */
const ACKNOWLEDGED_MS = 1000;
const MOVES = ['back', 'forward', 'reload'] as const;
type Move = (typeof MOVES)[number];

export type Destination = { move: Move } | { url: string };

/** Takes an address as people write it: `example.org/a`, `localhost:3000`, or a path on the page at `base`. */
export function parseDestination(written: string, base?: string): Destination {
  const text = written.trim();
  const move = MOVES.find((each) => each === text.toLowerCase());
  if (move) return { move };
  const isLocal = /^(localhost|[\w.-]+\.localhost|\d+(\.\d+){3}|\[[\da-f:]+\])(?![\w.-])/i.test(text);
  const isBareHost = isLocal || /^[^\s/:?#.]+(\.[^\s/:?#.]+)+(:\d+)?([/?#]|$)/.test(text);
  const address = isBareHost ? `${isLocal ? 'http' : 'https'}://${text}` : text;
  const against = /^[/?#]/.test(address) && base?.startsWith('http') ? base : undefined;
  if (!URL.canParse(address, against))
    throw new PillionError('bad_args', 'Give a full address such as https://example.org, or back, forward or reload.');
  return { url: new URL(address, against).href };
}

/** `tabs.goBack` skips entries that no person has touched, which are most of an agent's. */
async function historyStep(page: Page, move: 'back' | 'forward'): Promise<() => Promise<unknown>> {
  const { id, name } = page.tab;
  const nowhere = new PillionError('not_found', `${name} has no page to go ${move} to. Navigate to an address.`);
  if (!(await attach(id))) {
    return () =>
      (move === 'back' ? browser.tabs.goBack(id) : browser.tabs.goForward(id)).catch(() => Promise.reject(nowhere));
  }
  const { currentIndex, entries } = await send(id, 'Page.getNavigationHistory');
  const entry = entries[currentIndex + (move === 'back' ? -1 : 1)];
  if (!entry || entry.url === 'about:blank') throw nowhere;
  checkUrl(page.call, entry.url);
  return () => send(id, 'Page.navigateToHistoryEntry', { entryId: entry.id });
}

/** `tabs.reload` stops at the browser's own question about sending a form again, which the guard has settled. */
async function reload(tabId: number): Promise<unknown> {
  const canAsk = !loadOf(tabId).crashed && (await attach(tabId));
  return canAsk ? within(send(tabId, 'Page.reload'), ACKNOWLEDGED_MS) : browser.tabs.reload(tabId);
}

/** Starts the load; settling waits for it. */
export async function goTo(page: Page, destination: Destination): Promise<void> {
  const { id } = page.tab;
  refuseIfDialog(id);
  const start = (load: () => Promise<unknown>) =>
    acting(page, 0, async () => {
      setLoadPhase(id, 'asked');
      await load().catch((error: unknown) => {
        setLoadPhase(id, 'idle');
        throw error;
      });
    });
  if ('url' in destination) {
    const { url } = destination;
    checkUrl(page.call, url);
    return guarded(page, { kind: 'navigate', url }, () => start(() => browser.tabs.update(id, { url })));
  }
  const { move } = destination;
  if (move === 'reload') checkUrl(page.call, (await page.info()).url);
  const load = move === 'reload' ? () => reload(id) : await historyStep(page, move);
  return guarded(page, { kind: 'history', move }, () => start(load));
}
