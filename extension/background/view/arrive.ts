import type { Page } from '../clients/page';
import { type Look, look } from './capture';
import { headerOf } from './header';
import { forgetViews } from './memory';
import { present, type ViewRequest } from './show';

/** The page as if never seen before. `seen` is what an action has led to, which need not be read again. */
export async function arrive(
  page: Page,
  request: Omit<ViewRequest, 'scope' | 'diff'> = {},
  seen?: Look,
): Promise<string> {
  const fresh = seen ?? (await look(page, { forSearch: !!request.search }));
  const header = await headerOf(page);
  forgetViews(page.tab);
  return present(page, { ...request, diff: false }, fresh, header, seen ? 'led' : 'asked');
}
