// Later pages come from the reading that the first one came from, so a page that changes meanwhile loses nothing.
import { PillionError } from '#shared/protocol/errors';
import { fitContent } from '#shared/text/fences';
import { fitBudget } from '#shared/text/paging';
import { estimateTokens } from '#shared/text/tokens';
import type { Call } from '../../clients/call';
import type { Client } from '../../clients/client';
import { checkUrl } from '../../guard/policy';

export interface Paged {
  url: string;
  /** Starts every page. */
  title: string;
  /** Each batch starts a new page. */
  batches: { text: string; footer?: string }[];
  maxTokens: number;
}

const MOST_TOKENS = 20_000;
const CURSORS_KEPT = 12;
const cursors = new WeakMap<Client, Map<string, Paged>>();

export function pageOf(call: Call, paged: Paged, notes: string[] = []): string {
  const [{ text, footer } = { text: '' }, ...later] = paged.batches;
  const cursor = `r${crypto.randomUUID().slice(0, 6)}`;
  const more = `more: cursor=${cursor}`;
  const maxTokens = Math.min(paged.maxTokens, MOST_TOKENS);
  const head = headWithin([paged.title, ...notes], maxTokens / 2);
  const room = maxTokens - estimateTokens([head, footer, more].join('\n'));
  const { shown, rest } = fitContent(text, Math.max(room, 1));
  const batches = rest ? [{ text: rest, footer }, ...later] : later;
  if (batches.length > 0) keep(call.client, cursor, { ...paged, batches });
  return [head, shown, !rest && footer, batches.length > 0 && more].filter(Boolean).join('\n');
}

export function nextPage(call: Call, cursor: string, maxTokens: number | undefined): string {
  const paged = cursors.get(call.client)?.get(cursor.replace(/^.*=/, '').trim());
  if (!paged) {
    throw new PillionError(
      'bad_args',
      'That cursor has expired, or is not from read. Read again with diff: false and no cursor.',
    );
  }
  checkUrl(call, paged.url);
  return pageOf(call, { ...paged, maxTokens: maxTokens ?? paged.maxTokens });
}

function headWithin(lines: string[], maxTokens: number): string {
  const { shown, rest } = fitBudget(lines.join('\n'), maxTokens);
  return rest ? `${shown}…` : shown;
}

function keep(client: Client, cursor: string, paged: Paged): void {
  const kept = [...(cursors.get(client) ?? []), [cursor, paged] as const];
  cursors.set(client, new Map(kept.slice(-CURSORS_KEPT)));
}
