import { renderNews } from '#shared/render/report';
import { escapeProse, quote } from '#shared/snapshot/notation';
import { fitBudget, MOST_TOKENS } from '#shared/text/paging';
import { within } from '../../browser/time';
import type { Page } from '../../clients/page';
import { withOutcome } from '../../steps/outcome';
import { redact } from './redact';

const DEFAULT_TOKENS = 1500;
const CUT_NOTE_TOKENS = 20;
const HUNG_MS = 5000;

export function budgetOf(maxTokens = DEFAULT_TOKENS): number {
  return Math.min(maxTokens, MOST_TOKENS);
}

/** `advice` says how to see what was cut. */
export function withinBudget(text: string, maxTokens: number | undefined, advice: string): string {
  if (!fitBudget(text, budgetOf(maxTokens)).rest) return text;
  const { shown } = fitBudget(text, Math.max(1, budgetOf(maxTokens) - CUT_NOTE_TOKENS));
  return `${shown}\ncut here; ${advice}`;
}

/** Runs `change`, and gives the lines of an outcome that say what it sent and changed, if anything. */
export async function effectsOf(page: Page, maxTokens: number, change: () => Promise<unknown>): Promise<string[]> {
  const news = renderNews(await withOutcome(page, () => change().then(() => undefined)));
  return news ? [withinBudget(news, maxTokens, 'take a snapshot for the rest')] : [];
}

/** Page text of many lines. All but the first are indented, so that none can pass for a line of Pillion's own. */
export function asBlock(pageText: string): string {
  return pageText
    .split(/\r\n|[\n\r\v\f\u0085\u2028\u2029]/)
    .map(escapeProse)
    .join('\n  ');
}

/** An address without its credentials, and without its origin if that is the page's. */
export function briefUrl(url: string, pageUrl: string, known: string[], maxLength = 120): string {
  const origin = URL.canParse(pageUrl) ? new URL(pageUrl).origin : pageUrl;
  return quote(redact(url.startsWith(`${origin}/`) ? url.slice(origin.length) : url, 'sent', known), maxLength);
}

/** The secrets, and what the page's password, card and code fields hold. They are masked before any text is cut. */
export async function privateValues(page: Page): Promise<string[]> {
  const frames = await page.frames().catch(() => []);
  const held = frames
    .filter(({ blocked }) => !blocked)
    .map(({ frameId }) => within(page.ask(frameId, 'sensitiveValues', {}), HUNG_MS).catch(() => undefined));
  return [
    ...page.call.settings.secrets.map(({ value }) => value),
    ...(await Promise.all(held)).flatMap((values) => values ?? []),
  ];
}
