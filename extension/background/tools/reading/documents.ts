// A parsed document as the content of a reading.
import { maskSecrets } from '#shared/policy/mask';
import { PillionError } from '#shared/protocol/errors';
import type { DocumentPart, ParsedDocument } from '#shared/protocol/files';
import { mapTexts } from '#shared/text/map-texts';
import { withoutMarks } from '#shared/snapshot/marks';
import { quote } from '#shared/snapshot/notation';
import { type Excerpt, findExcerpts, MOST_HITS } from '#shared/text/excerpts';
import type { Call } from '../../clients/call';
import type { Content, Format } from './content';

const PAGES = /^(?:pages?|pp?\.?) ?(\d+)(?: ?[-–] ?(\d+))?$/i;
const SHEETS_NAMED = 12;
const LONGEST_HEADER = 200;

export const namesPages = (scope: string) => PAGES.test(scope.trim());

function partsIn({ parts, isPdf, about }: ParsedDocument, scope: string): DocumentPart[] {
  const wanted = scope.trim().toLowerCase();
  const [, first = 0, last = first] = PAGES.exec(wanted) ?? [];
  const found = parts.filter(({ name = '' }, at) =>
    isPdf
      ? at + 1 >= Number(first) && at + 1 <= Number(last)
      : [wanted, `sheet ${wanted}`].includes(name.toLowerCase()),
  );
  if (found.length > 0) return found;
  const names = parts.flatMap(({ name }) => (name ? `"${quote(name)}"` : [])).slice(0, SHEETS_NAMED);
  const advice = isPdf
    ? 'Give "page 1" or "pages 1-3".'
    : names.length > 0
      ? `Give one of: ${names.join(', ')}.`
      : 'Use search.';
  throw new PillionError('not_found', `This document (${about}) has no "${quote(scope)}". ${advice}`);
}

/** A hit is shown under its page or sheet, and a row of a table under its header. */
function hitsIn({ name, markdown = '' }: DocumentPart, query: string): Excerpt[] {
  const headers = [...markdown.matchAll(/^(\|.*)\n\| --- /gm)];
  let at = 0;
  return findExcerpts(markdown, query, 'markdown').map(({ text, under }) => {
    at = text.startsWith('| ') ? Math.max(at, markdown.indexOf(text, at)) : at;
    const header = text.startsWith('| ') ? headers.findLast(({ index }) => index < at) : undefined;
    const isOwn = header && !markdown.slice(header.index, at).includes('\n\n');
    const above = [name ? `# ${name}` : under, isOwn && header[1]?.slice(0, LONGEST_HEADER)];
    return { text, under: above.filter(Boolean).join('\n') };
  });
}

interface DocumentRequest {
  /** A file's path, or with `data`, what to call the document. */
  path: string;
  data?: string;
  format: Format;
  scope?: string;
  /** Tells its parts from those of other documents in the same reading. */
  label?: string;
}

export async function readDocument(
  call: Call,
  { path, data, format, scope, label }: DocumentRequest,
): Promise<Content> {
  if (format === 'html' || format === 'styled_html') {
    throw new PillionError('bad_args', `${path} has no HTML. Leave format out, or use "table".`);
  }
  const parsed = await call.files.parse({ path, data, asTables: format === 'table' });
  // A mark in a file's text would be handed a ref.
  const document = mapTexts(parsed, (text) => maskSecrets(withoutMarks(text), call.settings.secrets));
  const chosen = scope ? partsIn(document, scope) : document.parts;
  const parts = label ? chosen.map((part) => ({ ...part, name: `${label}, ${part.name}` })) : chosen;
  return {
    text: parts.map(({ name, markdown }) => (name ? `# ${name}\n${markdown ?? ''}`.trim() : markdown)).join('\n\n'),
    tables: parts.flatMap(({ name, tables = [] }) =>
      tables.map(({ caption, ...table }) => ({
        caption: [name, caption].filter(Boolean).join(': ') || undefined,
        ...table,
      })),
    ),
    notes: [
      `${label ? `${label}: ` : ''}${document.about}`,
      ...document.notes.map((note) => `note: ${quote(note, 300)}`),
    ],
    isPdf: document.isPdf,
    find(query) {
      const hits: Excerpt[] = [];
      for (const part of parts) if (hits.length < MOST_HITS) hits.push(...hitsIn(part, query));
      return hits.slice(0, MOST_HITS);
    },
  };
}
