// The downloads API does not say which tab a download came from, so each is matched by its address.
import { isAttached, onAnyCdp } from './debugger';
import { Emitter } from './emitter';
import { loadOf } from './loading';
import { requestsOf } from './requests';
import { perTab, tabActivity, watchedTabs } from './watched-tabs';

export interface Download {
  url: string;
  id?: number;
  state: 'in_progress' | 'complete' | 'interrupted';
  /** Whether an outcome has already said that it is under way. */
  announced?: boolean;
}

/** Those whose end no outcome has reported yet. */
export const downloadsOf = perTab((): Download[] => []);

/** A download that is known to be this tab's own, and not just one from the same site. */
export const downloadBegan = new Emitter<{ tabId: number; id: number }>();

const RECENT_MS = 60_000;

function wasRequestedBy(tabId: number, { url }: chrome.downloads.DownloadItem): boolean {
  return requestsOf(tabId).some((request) => request.url === url && Date.now() - request.startedAt < RECENT_MS);
}

/** Without the debugger, a file that a script made can be traced only as far as its site. */
function mayBeMadeBy(tabId: number, { url }: chrome.downloads.DownloadItem): boolean {
  const page = loadOf(tabId).committedUrl;
  return !isAttached(tabId) && page !== undefined && url.startsWith(`blob:${new URL(page).origin}/`);
}

export function startDownloads(): void {
  // This comes well before the download has an id, and keeps the outcome from being reported without it.
  onAnyCdp('Page.downloadWillBegin', (tabId, { url }) => {
    const downloads = downloadsOf(tabId);
    if (!downloads.some((download) => download.url === url)) downloads.push({ url, state: 'in_progress' });
    tabActivity.emit(tabId);
  });
  chrome.downloads.onCreated.addListener((item) => {
    for (const tabId of watchedTabs()) {
      const downloads = downloadsOf(tabId);
      const expected = downloads.find(({ id, url }) => id === undefined && [item.url, item.finalUrl].includes(url));
      const isOwn = expected !== undefined || wasRequestedBy(tabId, item);
      if (expected) Object.assign(expected, { id: item.id, state: item.state });
      else if (isOwn || mayBeMadeBy(tabId, item))
        downloads.push({ url: item.finalUrl, id: item.id, state: item.state });
      if (isOwn) downloadBegan.emit({ tabId, id: item.id });
      tabActivity.emit(tabId);
    }
  });
  chrome.downloads.onChanged.addListener(({ id, state }) => {
    for (const tabId of watchedTabs()) {
      const download = downloadsOf(tabId).find((each) => each.id === id);
      if (!download || !state?.current) continue;
      download.state = state.current as Download['state'];
      tabActivity.emit(tabId);
    }
  });
}
