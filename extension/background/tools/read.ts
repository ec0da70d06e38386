import { maskSecrets } from '#shared/policy/mask';
import { PillionError } from '#shared/protocol/errors';
import { mapTexts } from '#shared/text/map-texts';
import { quote } from '#shared/snapshot/notation';
import { findExcerpts } from '#shared/text/excerpts';
import { escapeContent } from '#shared/text/fences';
import { estimateTokens } from '#shared/text/tokens';
import type { ArgsOf } from '#shared/tools/contract';
import type { read } from '#shared/tools/reading';
import type { Call } from '../clients/call';
import type { ClientTab } from '../clients/client';
import type { Page } from '../clients/page';
import { checkUrl } from '../guard/policy';
import { firstPage, restAt } from '../view/cursors';
import { type Header, headerOf } from '../view/header';
import type { Handler } from './handler';
import { type Content, type Format, tablesAsJson } from './reading/content';
import { describeDifference, swapReading } from './reading/diff';
import { readDocument } from './reading/documents';
import { hitBatches, pagesOf } from './reading/pages';
import { bytesOf } from './reading/pdf-frames';
import { endingOf, formatFor, holdsRows, saveRows } from './reading/saving';
import { onlyPdfOf, readSubject, subjectOf } from './reading/tab-content';
import { saveBase64, saveBlob } from './save';
import { withPage } from './with-page';

const PAGE_TOKENS = 6000;
const SEARCH_TOKENS = 1500;
/** Its hits name their pages, which `scope` then gives whole. */
const PDF_SEARCH_TOKENS = 270;
const FEW_PAGES = 3;

type Args = ArgsOf<typeof read>;

interface Reading {
  header: Header;
  content: Content;
  format: Format;
  /** Where the reading is remembered, for the next one's diff. */
  tab?: ClientTab;
  /** The line that tells of a save that is done already. */
  saved?: string;
}

export const readHandler: Handler<typeof read> = async (args, call) => {
  if (args.cursor) {
    const rest = restAt(call.client, args.cursor);
    if (rest.header.url) checkUrl(call, rest.header.url);
    return firstPage(call.client, { ...rest, maxTokens: args.maxTokens ?? rest.maxTokens });
  }
  const format = formatFor(args.format, args.saveTo);
  if (args.file) return readFile(call, args, args.file, format);
  return withPage(call, { tab: args.tab, target: args.scope }, (page) => readTab(page, args, format));
};

async function readFile(call: Call, args: Args, path: string, format: Format): Promise<string> {
  if (/^https?:/i.test(path)) {
    throw new PillionError(
      'bad_args',
      'file is a path on disk. Navigate to an address, then read its tab or its download.',
    );
  }
  if (endingOf(args.saveTo ?? '') === 'pdf') {
    throw new PillionError(
      'bad_args',
      'A file is saved as text or rows: end saveTo with .md, .txt, .csv, .xlsx or .json.',
    );
  }
  const content = await readDocument(call, { path, format, scope: args.scope });
  const header = { url: '', lines: [`file ${quote(path.replace(/.*[\\/]/s, ''), 100)}`] };
  return present(call, args, { header, content, format });
}

async function readTab(page: Page, args: Args, format: Format): Promise<string> {
  const { call, tab } = page;
  const { scope, search, saveTo = '' } = args;
  const subject = await subjectOf(page, scope);
  const isOriginal = endingOf(saveTo) === 'pdf';
  const saved = isOriginal ? await saveBase64(call, saveTo, await bytesOf(page, onlyPdfOf(subject))) : undefined;
  if (saved && !search) return [...(await headerOf(page)).lines, saved].join('\n');
  const content = await readSubject(page, subject, format, format === 'markdown' && !scope && !search);
  return present(call, args, { header: await headerOf(page), content, format, tab, saved });
}

async function present(call: Call, args: Args, { header, content, format, tab, saved }: Reading): Promise<string> {
  const searchTokens = content.isPdf && format !== 'table' ? PDF_SEARCH_TOKENS : SEARCH_TOKENS;
  const { scope, search, saveTo, diff = !search, maxTokens = search ? searchTokens : PAGE_TOKENS } = args;
  const mask = (text: string) => maskSecrets(text, call.settings.secrets).toWellFormed();
  const tables = mapTexts(content.tables, mask);
  const text = format === 'table' ? tablesAsJson(tables) : content.text;
  const notes = [...content.notes];
  if (format === 'table' && tables.length === 0) notes.push('note: no table here; try format "text"');
  const reply = (batches: string[]) => firstPage(call.client, { header, pages: pagesOf(batches), maxTokens });

  if (saveTo) {
    const save = () =>
      holdsRows(saveTo) ? saveRows(call, saveTo, tables) : saveBlob(call, saveTo, new Blob([text, '\n']));
    notes.unshift(saved ?? (await save()));
    if (!search) return [...header.lines, ...notes].join('\n');
  }

  const room = maxTokens - estimateTokens([...header.lines, ...notes].join('\n'));
  const advice = tab && !content.isPdf ? "; snapshot's search looks at controls too" : '';
  const batches = search
    ? hitBatches(format === 'table' ? findExcerpts(text, search, format) : content.find(search), search, room, advice)
    : [escapeContent(text) || 'no text is drawn here'];
  const whole = batches.join('\n');
  // The budget is part of the view: a larger one asks for what the smaller one cut off.
  const before = tab && swapReading(tab, JSON.stringify([header.url, format, scope, search, maxTokens]), whole);
  const difference = diff && !saveTo && before !== undefined && describeDifference(before, whole, format === 'table');
  if (difference) return reply([difference]);
  const pageCount = search || maxTokens < SEARCH_TOKENS ? 0 : Math.ceil(estimateTokens(whole) / maxTokens);
  if (pageCount > FEW_PAGES) notes.push(`note: about ${pageCount} pages; search, scope or saveTo may serve better`);
  return reply(batches.with(0, [...notes, batches[0]].join('\n')));
}
