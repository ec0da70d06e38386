// Content that may hold fenced code, on its way into a reply.
import { ERROR_CODES } from '../protocol/errors';
import { fitBudget } from './paging';

const FENCE = /^(`{3,})[\w+#-]{0,20}$/;
/** Longer than this, a fence costs too much to close and open again on each page. */
const LONGEST_FENCE = 40;
/** What a program looks for in a reply. Not even code may start a line with it. */
const PARSED_LINE = new RegExp(`^(?=more: *cursor=|error (?:${ERROR_CODES.join('|')}):|ok \\d+/\\d+)`, 'i');
/** What an agent would take for Pillion's words, outside a fence. */
const OWN_LINE =
  /^(?=[-+~] |t\d+ |error \w+:|more:|no change|no hits|hits: |no text is drawn|not read:|note:|saved \d|sent [A-Z]+ |changes since|main content only|loading$)/;

/** The fence that is open after `line`, given the one that was open before it. */
function fenceAfter(open: string | undefined, line: string): string | undefined {
  const ticks = line.startsWith('```') ? FENCE.exec(line)?.[1] : undefined;
  if (!ticks) return open;
  if (!open) return line;
  return ticks === line && ticks.length >= ticksOf(open).length ? undefined : open;
}

function ticksOf(opening: string): string {
  return opening.replace(/[^`]+$/, '');
}

/** Puts a backslash before page text that could pass for a ref or for a line of Pillion's own. */
export function escapeContent(text: string): string {
  let open: string | undefined;
  const lines = text.split('\n').map((line) => {
    open = fenceAfter(open, line);
    const escaped = line.replace(PARSED_LINE, '\\').replace(/\[(?=e\d+ )/g, '\\[');
    return open ? escaped : escaped.replace(OWN_LINE, '\\');
  });
  return lines.join('\n');
}

/** `fitBudget`, where a fence that the cut falls in is closed, and opened again in the rest. */
export function fitContent(text: string, maxTokens: number): { shown: string; rest: string } {
  const { shown, rest } = fitBudget(text, maxTokens);
  const open = rest ? shown.split('\n').reduce(fenceAfter, undefined) : undefined;
  if (!open || open.length > LONGEST_FENCE) return { shown, rest };
  // A budget too small for a fence and any code must still make progress.
  if (!shown.includes('\n') || shown.length <= open.length + 2) return { shown, rest };
  return { shown: `${shown}\n${ticksOf(open)}`, rest: `${open}\n${rest}` };
}
