import type { Page } from '../clients/page';
import { printAfresh } from './draft';
import { headerOf } from './header';
import { look } from './look';
import { onceDrawn } from './once-drawn';
import { draftView, type ViewRequest } from './show';

/** The page as if never seen before. */
export async function arrive(page: Page, request: Omit<ViewRequest, 'scope' | 'diff'> = {}): Promise<string> {
  const first = await onceDrawn(page, () => look(page, { forSearch: !!request.search }));
  const header = await headerOf(page);
  return printAfresh(page, first, (seen) => draftView(page, { ...request, diff: false }, seen, header, 'asked'));
}
