import { poll } from '../browser/time';
import type { Page } from '../clients/page';
import { isLoading } from './header';
import type { Look } from './look';

const BLANK_PATIENCE_MS = 5000;
/** What the call keeps of its time to answer in. */
const RESERVE_MS = 3000;

/** A page that is still loading and shows nothing yet would only cost the agent another call, so it gets more time. */
export async function onceDrawn(page: Page, takeLook: () => Promise<Look>): Promise<Look> {
  const { signal, deadline } = page.call;
  const probe = async (isLast: boolean) => {
    const seen = await takeLook();
    return isLast || seen.entries.length > 0 || !isLoading(page) ? seen : undefined;
  };
  return (await poll(probe, Math.min(BLANK_PATIENCE_MS, deadline - Date.now() - RESERVE_MS), signal)) as Look;
}
