// Cuts a reply to its budget, and keeps the rest under a cursor.
import { PillionError } from '#shared/protocol/errors';
import { replaceMarks } from '#shared/snapshot/marks';
import type { Pages } from '#shared/snapshot/pager';
import { fitBudget, MOST_CHARACTERS, MOST_TOKENS } from '#shared/text/paging';
import { estimateTokens } from '#shared/text/tokens';
import type { Client, ClientTab } from '../clients/client';
import { ownedState } from '../clients/owner';
import type { Page } from '../clients/page';
import type { Header } from './header';

const CURSORS_KEPT = 12;
const MANY_LINES = 20_000;
const MORE_TOKENS = 8;

export interface PagedReply {
  header: Header;
  pages: Pages;
  maxTokens: number;
  /** How many lines it keeps in memory, if they may be many. */
  size?: number;
  /** For later pages that hold remembered lines: those pages from a new reading, if the tab still has the document. */
  renewal?: { tab: ClientTab; read: (page: Page) => Promise<Pages | undefined> };
}

const cursorsOf = ownedState((_client: Client) => new Map<string, PagedReply>());
// A cursor from before a restart of the worker should not pass for a new one.
let lastCursor = Math.floor(Math.random() * 900);

/** The lines of the first page, under its header, and what is left. */
export function cutPage(reply: PagedReply, withHeader = true): { lines: string[]; rest?: PagedReply } {
  const { header, pages, maxTokens } = reply;
  const [title = '', ...notes] = withHeader ? header.lines : [];
  for (let budget = Math.min(maxTokens, MOST_TOKENS); ; ) {
    const { shown, rest: cut } = fitBudget(title, budget / 3);
    const head = withHeader ? [cut ? `${shown}…` : shown, ...notes] : [];
    const { lines: body, rest } = pages(Math.max(1, budget - estimateTokens(head.join('\n')) - MORE_TOKENS));
    const lines = [...head, ...body];
    const { length } = replaceMarks(lines.join('\n'), () => 'e10000');
    if (length <= MOST_CHARACTERS || budget <= 1)
      return { lines, rest: rest && { ...reply, header: { ...header, lines: header.lines.slice(0, 1) }, pages: rest } };
    budget = Math.floor((0.97 * budget * MOST_CHARACTERS) / length);
  }
}

/** The page as text, ending in a cursor if there is more. */
export function withCursor(client: Client, { lines, rest }: ReturnType<typeof cutPage>): string {
  if (!rest) return lines.join('\n');
  const cursor = `s${++lastCursor}`;
  const cursors = cursorsOf(client).set(cursor, rest);
  for (const old of [...cursors.keys()].slice(0, (rest.size ?? 0) > MANY_LINES ? -2 : -CURSORS_KEPT))
    cursors.delete(old);
  return [...lines, `more: cursor=${cursor}`].join('\n');
}

export function firstPage(client: Client, reply: PagedReply, withHeader = true): string {
  return withCursor(client, cutPage(reply, withHeader));
}

export function restAt(client: Client, cursor: string): PagedReply {
  const rest = cursorsOf(client).get(cursor.replace(/^.*=/, '').trim());
  if (rest) return rest;
  throw new PillionError(
    'bad_args',
    'That cursor has expired, or is not from snapshot. Take a snapshot with diff: false and no cursor.',
  );
}
