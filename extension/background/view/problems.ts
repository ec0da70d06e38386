import type { NodeId } from '#shared/snapshot/marks';
import type { Page } from '../clients/page';

/** Invalid fields with their messages, and required ones still empty, in the form around `near` or else on the page. */
export async function formProblems(page: Page, near?: NodeId): Promise<string[]> {
  // The form's frame may have gone with its submission.
  return page.ask(near ?? 0, 'formProblems', { near }).catch(() => []);
}
