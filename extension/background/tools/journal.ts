import type { TimelineEntry } from '#messages/ui';
import { maskSecrets } from '#shared/policy/mask';
import { withoutMarks } from '#shared/snapshot/marks';
import { estimateTokens } from '#shared/text/tokens';
import type { journal } from '#shared/tools/person';
import { editNotes, readNotes } from '../person/notes';
import { clip } from '../person/summary';
import { timeline } from '../person/timeline';
import type { Handler } from './handler';

const DEFAULT_CALLS = 20;
const CALL_TOKENS = 4000;

export const journalHandler: Handler<typeof journal> = async ({ note, forget = [], last }, { client, settings }) => {
  if (note !== undefined || forget.length > 0) {
    const text = note && clip(withoutMarks(maskSecrets(note, settings.secrets)), Infinity);
    await editNotes(client.id, text, forget);
    if (last === undefined) {
      const kept = await readNotes(client.id);
      return `ok · ${text ? `kept as note ${kept.at(-1)?.number} · ` : ''}${kept.length} in the journal`;
    }
  }
  const notes = await readNotes(client.id);
  const calls = (await timeline()).filter(({ clientId, end }) => clientId === client.id && end);
  const lines = latestLines(calls, last ?? DEFAULT_CALLS);
  return [
    `notes: ${notes.length}`,
    ...notes.map(({ number, text }) => `${number}. ${text}`),
    `calls: the last ${lines.length} of ${calls.length} kept, oldest first`,
    ...lines,
  ].join('\n');
};

function latestLines(calls: TimelineEntry[], count: number): string[] {
  const lines: string[] = [];
  let tokens = 0;
  for (const { tool, subject, end } of calls.toReversed().slice(0, count)) {
    const result = [end?.error, end?.outcome].filter(Boolean).join(': ');
    const line = withoutMarks(`* ${tool}${subject && ` ${subject}`} → ${result} (${end?.tokens} tokens)`);
    tokens += estimateTokens(line);
    if (tokens > CALL_TOKENS) break;
    lines.unshift(line);
  }
  return lines;
}
