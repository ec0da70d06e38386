// Later pages come from the look that the first one came from, so a page that changes meanwhile loses nothing.
import { PillionError } from '#shared/protocol/errors';
import type { Pages } from '#shared/snapshot/pager';
import { fitBudget, MOST_TOKENS } from '#shared/text/paging';
import { estimateTokens } from '#shared/text/tokens';
import type { Client } from '../clients/client';
import type { Header } from './header';

const CURSORS_KEPT = 12;
const MANY_LINES = 20_000;
const MORE_TOKENS = 8;

interface Rest {
  header: Header;
  pages: Pages;
  maxTokens: number;
  /** How many lines it keeps in memory, if they may be many. */
  size?: number;
}

const cursors = new WeakMap<Client, Map<string, Rest>>();
// A cursor from before a restart of the worker should not pass for a new one.
let lastCursor = Math.floor(Math.random() * 900);

/** The first page of a reply, under its header, with a cursor if there is more. */
export function firstPage(client: Client, { header, pages, maxTokens, size = 0 }: Rest, withHeader = true): string {
  const budget = Math.min(maxTokens, MOST_TOKENS);
  const [title = '', ...notes] = withHeader ? header.lines : [];
  const { shown, rest: cut } = fitBudget(title, budget / 3);
  const head = withHeader ? [cut ? `${shown}…` : shown, ...notes] : [];
  const { lines, rest } = pages(Math.max(1, budget - estimateTokens(head.join('\n')) - MORE_TOKENS));
  if (!rest) return [...head, ...lines].join('\n');
  const cursor = `s${++lastCursor}`;
  const later = { header: { ...header, lines: header.lines.slice(0, 1) }, pages: rest, maxTokens, size };
  const kept = [...(cursors.get(client) ?? []), [cursor, later] as const];
  cursors.set(client, new Map(kept.slice(size > MANY_LINES ? -2 : -CURSORS_KEPT)));
  return [...head, ...lines, `more: cursor=${cursor}`].join('\n');
}

export function restAt(client: Client, cursor: string): Rest {
  const rest = cursors.get(client)?.get(cursor.replace(/^.*=/, '').trim());
  if (rest) return rest;
  throw new PillionError(
    'bad_args',
    'That cursor has expired, or is not from snapshot. Take a snapshot with diff: false and no cursor.',
  );
}
