import { maskSecrets } from '#shared/policy/mask';
import { quote } from '#shared/snapshot/notation';
import { findExcerpts, MOST_HITS } from '#shared/text/excerpts';
import { escapeContent } from '#shared/text/fences';
import type { ArgsOf } from '#shared/tools/contract';
import type { read } from '#shared/tools/reading';
import type { Page } from '../clients/page';
import { locate } from '../targets/locate';
import { tabLine } from '../view/header';
import type { Handler } from './handler';
import { type Format, readContent } from './reading/content';
import { describeDifference, swapReading } from './reading/diff';
import { nextPage, type Paged, pageOf } from './reading/pages';
import { saveBlob } from './save';
import { withPage } from './with-page';

const PAGE_TOKENS = 6000;
const SEARCH_TOKENS = 1500;
const HITS_PER_PAGE = 10;

export const readHandler: Handler<typeof read> = async (args, call) => {
  if (args.cursor) return nextPage(call, args.cursor, args.maxTokens);
  return withPage(call, { tab: args.tab, target: args.scope }, (page) => readPage(page, args));
};

async function readPage(page: Page, args: ArgsOf<typeof read>): Promise<string> {
  const { call, tab } = page;
  const { format = 'markdown', search, saveTo } = args;
  const scope = args.scope ? (await locate(page, { target: args.scope, purpose: 'read' })).node : undefined;
  const content = await readContent(page, format, scope, format === 'markdown' && !scope && !search);
  const text = maskSecrets(content.text, call.settings.secrets).toWellFormed();
  const info = await page.info();
  const maxTokens = args.maxTokens ?? (search ? SEARCH_TOKENS : PAGE_TOKENS);
  const paged = { url: info.url, title: tabLine(tab.name, info), maxTokens };
  const notes = [...(info.loading ? ['loading'] : []), ...content.notes];

  if (saveTo) notes.unshift(await saveBlob(call, saveTo, new Blob([text, '\n'])));
  if (saveTo && !search) return [paged.title, ...notes].join('\n');

  const batches = search
    ? hitBatches(text, search, format)
    : [{ text: escapeContent(text) || 'no text is drawn here' }];
  const whole = batches.map((batch) => batch.text).join('\n');
  const before = swapReading(tab, JSON.stringify([info.url, format, scope, search, maxTokens]), whole);
  const difference =
    before !== undefined && (args.diff ?? !search) && describeDifference(before, whole, format === 'table');
  return difference
    ? pageOf(call, { ...paged, batches: [{ text: difference }] })
    : pageOf(call, { ...paged, batches }, notes);
}

function hitBatches(text: string, query: string, format: Format): Paged['batches'] {
  const hits = findExcerpts(text, query, format);
  if (hits.length === 0) return [{ text: `no hits for "${quote(query)}"; snapshot's search also looks at controls` }];
  const total = hits.length === MOST_HITS ? `at least ${MOST_HITS}` : hits.length;
  return Array.from({ length: Math.ceil(hits.length / HITS_PER_PAGE) }, (_, index) => {
    const [start, end] = [index * HITS_PER_PAGE, Math.min((index + 1) * HITS_PER_PAGE, hits.length)];
    const lines = hits
      .slice(start, end)
      .flatMap(({ under, text: line }, at, batch) =>
        under && under !== batch[at - 1]?.under ? [under, line] : [line],
      );
    const footer =
      hits.length > HITS_PER_PAGE
        ? `hits ${start + 1}-${end} of ${total}, ${hits.length - end} more`
        : `${total} hit${total === 1 ? '' : 's'}`;
    return { text: escapeContent(lines.join('\n')), footer };
  });
}
