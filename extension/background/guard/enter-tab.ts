import { renderWrites } from '#shared/render/writes';
import type { Page } from '../clients/page';
import { takeWriteNews } from './account';
import { personActedAt } from './causes';
import { takeHoldNews } from './holds';
import { syncProtection } from './protect';
import { noteTabUsed } from './travel';

function tellNews({ call, tab }: Page): void {
  // A job's own calls have no reader, and a cancelled call's reply reaches nobody.
  if (call.signal.aborted || call.row) return;
  for (const line of takeHoldNews(tab)) call.notes.add(line);
  const writes = takeWriteNews(tab);
  if (writes.length > 0) call.notes.add(`from an earlier step: ${renderWrites(writes).join(' · ')}`);
}

/** Comes before any work in a tab. The reply will tell of writes that no other reply has told of. */
export async function enterTab(page: Page): Promise<void> {
  personActedAt(page.tab);
  noteTabUsed(page.call, page.tab);
  page.defer(() => tellNews(page));
  await syncProtection();
}
