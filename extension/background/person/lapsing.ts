// A question about a commit, or a yes to it, stands only while its tab is as it was.
import { PillionError } from '#shared/protocol/errors';
import type { ClientTab } from '../clients/client';
import { ownedState } from '../clients/owner';
import { allRequests, lapseRequest, type PersonRequest, withdrawRequests } from './requests';

const byHandOf = ownedState((_: ClientTab) => ({ at: 0 }));

function doneByHandError(tab: ClientTab): PillionError {
  return new PillionError(
    'paused',
    `The person used ${tab.name} while they were being asked, and may have done this by hand, so the question was withdrawn. Pillion sent nothing for this step. Take a snapshot before repeating it.`,
  );
}

/** The person has pressed something in the tab that could send. */
export function noteDoneByHand(tab: ClientTab): void {
  byHandOf(tab).at = Date.now();
  for (const request of allRequests()) {
    if (request.place?.tab === tab && request.answer?.choice !== 'no') lapseRequest(request, doneByHandError(tab));
  }
}

/** For the time in which a question is being prepared. */
export function checkNotDoneByHand(tab: ClientTab, since: number): void {
  if (byHandOf(tab).at >= since) throw doneByHandError(tab);
}

/** With no call waiting, the agent finds out by itself, and a later question is a new one. */
function lapseWhere(isStale: (place: NonNullable<PersonRequest['place']>) => boolean, what: string): void {
  for (const request of allRequests()) {
    if (!request.place || !isStale(request.place)) continue;
    if (request.waiters === 0) withdrawRequests((other) => other === request);
    else {
      const { name, released } = request.place.tab;
      const next = released.aborted ? 'See the open tabs with tabs.' : 'Take a snapshot.';
      const message = `${name} ${what} while the person was being asked, so the question was withdrawn. Pillion sent nothing for this step. ${next}`;
      lapseRequest(request, new PillionError(released.aborted ? 'no_tab' : 'stale_ref', message));
    }
  }
}

export function lapseInReleasedTabs(): void {
  lapseWhere(({ tab }) => tab.released.aborted, 'was closed or taken back');
}

interface Navigation {
  tabId: number;
  frameId: number;
  url: string;
}

export function lapseOnNewDocument({ tabId, frameId, url }: Navigation): void {
  // A tab that was opened for the step starts blank.
  if (url === 'about:blank') return;
  lapseWhere((place) => place.tab.id === tabId && (frameId === 0 || frameId === place.frameId), 'loaded a new page');
}

/** An application rewrites its query while it stays on one screen. A fragment counts if it is a route. */
const screenOf = (url: string) => url.replace(/\?[^#]*/, '').replace(/#(?![/!]).*/, '');

export function lapseOnNewAddress({ tabId, frameId, url }: Navigation): void {
  if (frameId !== 0) return;
  lapseWhere((place) => place.tab.id === tabId && screenOf(place.url) !== screenOf(url), 'went to another address');
}
