import { maskSecrets } from '#shared/policy/mask';
import { findExcerpts } from '#shared/text/excerpts';
import { escapeContent } from '#shared/text/fences';
import { estimateTokens } from '#shared/text/tokens';
import type { ArgsOf } from '#shared/tools/contract';
import type { read } from '#shared/tools/reading';
import type { Page } from '../clients/page';
import { checkUrl } from '../guard/policy';
import { locate } from '../targets/locate';
import { firstPage, restAt } from '../view/cursors';
import { headerOf } from '../view/header';
import type { Handler } from './handler';
import { readContent } from './reading/content';
import { describeDifference, swapReading } from './reading/diff';
import { hitBatches, pagesOf } from './reading/pages';
import { saveBlob } from './save';
import { withPage } from './with-page';

const PAGE_TOKENS = 6000;
const SEARCH_TOKENS = 1500;
const FEW_PAGES = 3;

export const readHandler: Handler<typeof read> = async (args, call) => {
  if (!args.cursor) return withPage(call, { tab: args.tab, target: args.scope }, (page) => readPage(page, args));
  const rest = restAt(call.client, args.cursor);
  checkUrl(call, rest.header.url);
  return firstPage(call.client, { ...rest, maxTokens: args.maxTokens ?? rest.maxTokens });
};

async function readPage(page: Page, args: ArgsOf<typeof read>): Promise<string> {
  const { call, tab } = page;
  const {
    format = 'markdown',
    search,
    saveTo,
    diff = !search,
    maxTokens = search ? SEARCH_TOKENS : PAGE_TOKENS,
  } = args;
  const scope = args.scope ? (await locate(page, { target: args.scope, purpose: 'read' })).node : undefined;
  const { text: unmasked, notes } = await readContent(page, format, scope, format === 'markdown' && !scope && !search);
  const text = maskSecrets(unmasked, call.settings.secrets).toWellFormed();
  const header = await headerOf(page);
  const reply = (batches: string[]) => firstPage(call.client, { header, pages: pagesOf(batches), maxTokens });

  if (saveTo) notes.unshift(await saveBlob(call, saveTo, new Blob([text, '\n'])));
  if (saveTo && !search) return [...header.lines, ...notes].join('\n');

  const batches = search
    ? hitBatches(findExcerpts(text, search, format), search)
    : [escapeContent(text) || 'no text is drawn here'];
  const whole = batches.join('\n');
  // The budget is part of the view: a larger one asks for what the smaller one cut off.
  const before = swapReading(tab, JSON.stringify([header.url, format, scope, search, maxTokens]), whole);
  const difference = diff && !saveTo && before !== undefined && describeDifference(before, whole, format === 'table');
  if (difference) return reply([difference]);
  const pageCount = search || maxTokens < SEARCH_TOKENS ? 0 : Math.ceil(estimateTokens(whole) / maxTokens);
  if (pageCount > FEW_PAGES) notes.push(`note: about ${pageCount} pages; search, scope or saveTo may serve better`);
  return reply(batches.with(0, [...notes, batches[0]].join('\n')));
}
