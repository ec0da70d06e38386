// Where each watched tab's top document stands in loading.
import browser from 'webextension-polyfill';
import { onAnyCdp } from './debugger';
import { perTab, tabActivity } from './watched-tabs';

interface Load {
  /** `asked`: the browser has not begun yet. `requested`: no response yet. `parsing`: the document is coming in. */
  phase: 'idle' | 'asked' | 'requested' | 'parsing';
  phaseSince: number;
  requestedUrl?: string;
  committedUrl?: string;
  /** How many documents the tab has shown. */
  documents: number;
  /** Set while the tab shows the browser's error page. */
  failure?: { url: string; error: string };
  crashed?: boolean;
}

export const loadOf = perTab((): Load => ({ phase: 'idle', phaseSince: 0, documents: 0 }));

export function setLoadPhase(tabId: number, phase: Load['phase']): void {
  Object.assign(loadOf(tabId), { phase, phaseSince: Date.now() });
  tabActivity.emit(tabId);
}

function endPhase(tabId: number, phase: Load['phase']): void {
  if (loadOf(tabId).phase === phase) setLoadPhase(tabId, 'idle');
}

interface NavigationDetails {
  tabId: number;
  frameId: number;
  url: string;
}

function onTopFrame<Details extends NavigationDetails>(
  event: { addListener(listener: (details: Details) => void): void },
  listener: (details: Details, load: Load) => void,
): void {
  event.addListener((details) => {
    if (details.frameId === 0 && details.url !== 'about:blank') listener(details, loadOf(details.tabId));
  });
}

export function startLoading(): void {
  const events = chrome.webNavigation;
  onTopFrame(events.onBeforeNavigate, ({ tabId, url }, load) => {
    load.requestedUrl = url;
    setLoadPhase(tabId, 'requested');
  });
  onTopFrame(events.onCommitted, ({ tabId, url }, load) => {
    Object.assign(load, { committedUrl: url, documents: load.documents + 1, failure: undefined, crashed: false });
    setLoadPhase(tabId, 'parsing');
  });
  for (const event of [events.onDOMContentLoaded, events.onCompleted]) {
    onTopFrame<NavigationDetails>(event, ({ tabId }) => endPhase(tabId, 'parsing'));
  }
  for (const event of [events.onReferenceFragmentUpdated, events.onHistoryStateUpdated]) {
    onTopFrame(event, ({ tabId, url }, load) => {
      endPhase(tabId, url === load.requestedUrl && load.phase === 'requested' ? 'requested' : 'asked');
    });
  }
  onTopFrame(events.onErrorOccurred, ({ tabId, url, error }, load) => {
    if (error !== 'net::ERR_ABORTED') Object.assign(load, { failure: { url, error }, documents: load.documents + 1 });
    // The unfinished page that is being left reports an abort too.
    else if (load.phase !== 'parsing' && url === load.committedUrl && url !== load.requestedUrl) return;
    setLoadPhase(tabId, 'idle');
  });
  // A page restored from the back-forward cache is never parsed.
  browser.tabs.onUpdated.addListener((tabId, { status }) => status === 'complete' && endPhase(tabId, 'parsing'));
  onAnyCdp('Page.javascriptDialogClosed', (tabId, { result }) => !result && endPhase(tabId, 'asked'));
  onAnyCdp('Inspector.targetCrashed', (tabId) => {
    loadOf(tabId).crashed = true;
    setLoadPhase(tabId, 'idle');
  });
}
