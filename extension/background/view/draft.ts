// What is printed is read afresh. A reply is drafted first, and drafted again if it would print a line from memory.
import type { Entry } from '#shared/snapshot/entries';
import type { ClientTab } from '../clients/client';
import { ownedState } from '../clients/owner';
import type { Page } from '../clients/page';
import { type Look, look } from './look';

/** Each new look may shift what is printed. After this many, the whole page is read. */
const PARTIAL_LOOKS = 2;
const MAX_REREAD = 600;

export interface Draft {
  /** The lines whose words are in the reply. */
  printed: Entry[];
  /** It shows the page, and not just what changed. */
  isWhole?: boolean;
  /** Gives the reply, and records that the client has seen it. */
  finish(): string;
}

/** The lines of the last replies. The next is likely to print them, and must tell if they have changed. */
const onShowOf = ownedState((_tab: ClientTab) => ({ entries: [] as Entry[] }));

/** Reads what has changed, what is in view and what the client was last shown. */
export function quickLook(page: Page): Promise<Look> {
  return look(page, { reread: onShowOf(page.tab).entries });
}

export async function printAfresh(page: Page, first: Look, draftOf: (seen: Look) => Draft): Promise<string> {
  const onShow = onShowOf(page.tab);
  let reread = onShow.entries;
  for (let seen = first, looks = 0; ; looks++) {
    const draft = draftOf(seen);
    const printed = draft.printed.filter(({ sign }) => sign !== '-');
    if (!printed.some((entry) => seen.isRemembered(entry))) {
      onShow.entries = (draft.isWhole ? printed : [...onShow.entries, ...printed]).slice(-MAX_REREAD);
      return draft.finish();
    }
    reread = [...reread, ...printed];
    seen = await look(page, looks < PARTIAL_LOOKS && printed.length <= MAX_REREAD ? { reread } : {});
  }
}
