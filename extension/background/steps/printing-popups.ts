// A popup starts to load before the debugger can reach it, so one that prints at once may get past the page's hook.
// The print window then stops the page, and an extension can close it only by loading the page again.
import { judgeAddress } from '#shared/policy/addresses';
import { attach, send } from '../browser/debugger';
import { loadOf, setLoadPhase } from '../browser/loading';
import { printWindows } from '../browser/print-window';
import { requestsOf } from '../browser/requests';
import { poll, within } from '../browser/time';
import type { ClientTab } from '../clients/client';
import { isTabBusy } from '../clients/queue';
import { tabOpened } from '../clients/registry';
import { notePrintWindow } from '../network/browser-prompts';

const WATCH_MS = 15_000;
const ANSWER_MS = 700;

async function isResponsive(tabId: number): Promise<boolean> {
  const probe = chrome.scripting.executeScript({ target: { tabId }, injectImmediately: true, func: () => true });
  return (
    (await within(
      probe.catch(() => []),
      ANSWER_MS,
    )) !== undefined
  );
}

function isSafeToReload(tabId: number): boolean {
  const request = requestsOf(tabId).findLast(({ type }) => type === 'main_frame');
  return request?.method === 'GET' && judgeAddress(request.url).kind !== 'commit';
}

async function freeIfPrinting({ id, ended }: ClientTab): Promise<void> {
  const earlier = await printWindows();
  await attach(id);
  const check = async () => {
    const hasLoaded = (await chrome.tabs.get(id)).status === 'complete';
    // From here on the hook is in place.
    if (await isResponsive(id)) return hasLoaded && loadOf(id).phase === 'idle' ? 'free' : undefined;
    return (await printWindows()).some((window) => !earlier.includes(window)) ? 'printing' : undefined;
  };
  if ((await poll(check, WATCH_MS, ended)) !== 'printing') return;
  if (!isSafeToReload(id)) return notePrintWindow(id);
  setLoadPhase(id, 'asked');
  await send(id, 'Page.reload');
}

export function startPrintingPopups(): void {
  tabOpened.on((tab) => {
    // One that the person opened may print.
    if (tab.opener && isTabBusy(tab.opener.id)) freeIfPrinting(tab).catch(() => {});
  });
}
