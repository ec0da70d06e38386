import { hasLeft, routeOf, type TimelineEntry, writesOf } from '#messages/timeline';
import { maskSecrets } from '#shared/policy/mask';
import { withoutMarks } from '#shared/snapshot/marks';
import { estimateTokens } from '#shared/text/tokens';
import type { journal } from '#shared/tools/person';
import { clip } from '../person/call-words';
import { editNotes, readNotes } from '../person/notes';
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

function lineOf(entry: TimelineEntry): string {
  const { tool, subject, steps, end } = entry;
  const tally = steps.length > 0 && `${steps.filter(({ status }) => status === 'done').length}/${steps.length}`;
  const writes = writesOf(entry).map((write) =>
    [hasLeft(write) ? 'sent' : write.state, routeOf(write), write.status].filter(Boolean).join(' '),
  );
  const result = [[end?.error ?? 'ok', tally].filter(Boolean).join(' '), ...writes].join(' · ');
  return withoutMarks(`* ${tool}${subject && ` ${subject}`} → ${result} (${end?.tokens} tokens)`);
}

function latestLines(calls: TimelineEntry[], count: number): string[] {
  const lines: string[] = [];
  let tokens = 0;
  for (const entry of calls.toReversed().slice(0, count)) {
    const line = lineOf(entry);
    tokens += estimateTokens(line);
    if (tokens > CALL_TOKENS) break;
    lines.unshift(line);
  }
  return lines;
}
