import type { Write } from '#shared/protocol/results';
import { loadOf } from '../browser/loading';
import type { Page } from '../clients/page';
import { isFromElsewhere, isWrite, ownRequests } from './own-requests';

/** The writes that this call has caused so far. */
export function writesOf(page: Page): Write[] {
  return ownRequests(page)
    .filter((request) => isWrite(request) && request.type !== 'csp_report' && !isFromElsewhere(page, request))
    .map(({ method, url, status, error }) => {
      const { host, pathname } = new URL(url);
      const route = (loadOf(page.tab.id).committedUrl?.split('/')[2] === host ? '' : host) + pathname;
      if (status !== undefined) return { method, route, status, state: 'answered' };
      if (!error) return { method, route, state: 'unanswered' };
      return { method, route, state: error === 'net::ERR_BLOCKED_BY_CLIENT' ? 'blocked' : 'cut_off', reason: error };
    });
}
