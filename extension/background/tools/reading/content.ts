// Asks each frame for its content, and puts a frame's in the place of its element.
import type { Table, TextFormat } from '#messages/read';
import { maskSecrets } from '#shared/policy/mask';
import { hasCode } from '#shared/protocol/errors';
import { homeOf, mark, type NodeId, replaceMarks } from '#shared/snapshot/marks';
import { type Excerpt, findExcerpts } from '#shared/text/excerpts';
import type { Frame, Page } from '../../clients/page';
import { askEditorsForText } from './editors';

export type Format = TextFormat | 'table';

export interface Content {
  /** With its secrets masked. It is empty when tables were asked for. */
  text: string;
  tables: Table[];
  find(query: string): Excerpt[];
  isPdf?: boolean;
  /** What was left out, a line each. */
  notes: string[];
}

const FRAMES_NAMED = 3;

export async function readContent(
  page: Page,
  format: Format,
  scope: NodeId | undefined,
  mainOnly: boolean,
): Promise<Content> {
  const notes = new Set<string>();
  const unread: string[] = [];
  let frames: Promise<Frame[]> | undefined;

  async function read<Reading extends { notes: string[]; hasEditors: boolean }>(
    frameId: number,
    ask: (editorsAsked: boolean) => Promise<Reading>,
  ) {
    let reading = await ask(false);
    if (reading.hasEditors) {
      await askEditorsForText(page, frameId);
      reading = await ask(true);
    }
    for (const note of reading.notes) notes.add(note);
    return reading;
  }

  /** One frame that cannot be read is noted, and does not cost the agent the rest. */
  async function inFrame<Result>(
    owner: NodeId,
    run: (frameId: number) => Promise<Result>,
  ): Promise<Result | undefined> {
    frames ??= page.frames();
    const frame = (await frames).find((candidate) => candidate.owner === owner);
    try {
      if (frame && !frame.blocked) return await run(frame.frameId);
    } catch (error) {
      if (page.call.signal.aborted || hasCode(error, 'dialog_open')) throw error;
    }
    unread.push(
      `[${mark(owner)} frame: ${frame?.blocked ? 'its site is not allowed' : 'not loaded, or closed to Pillion'}]`,
    );
    return undefined;
  }

  async function textOf(frameId: number, textFormat: TextFormat, node?: NodeId): Promise<string> {
    const params = { format: textFormat, node, mainOnly };
    const { text, outside } = await read(frameId, (editorsAsked) =>
      page.ask(node ?? frameId, 'readText', { ...params, editorsAsked }),
    );
    if (outside) {
      notes.add(
        `main content only; scope [${mark(outside.node)} page: ${outside.words} more word${outside.words === 1 ? '' : 's'}] gives it all`,
      );
    }
    const inner = new Map<NodeId, string | undefined>();
    replaceMarks(text, (owner) => (inner.set(owner, ''), ''));
    await Promise.all(
      [...inner.keys()].map(async (owner) => inner.set(owner, await inFrame(owner, (id) => textOf(id, textFormat)))),
    );
    return replaceMarks(text, (owner) => inner.get(owner) ?? '');
  }

  async function tablesOf(frameId: number, node?: NodeId): Promise<Table[]> {
    const { tables } = await read(frameId, () => page.ask(node ?? frameId, 'readTables', { node }));
    const all = tables.map(async (table) =>
      'frame' in table ? ((await inFrame(table.frame, tablesOf)) ?? []) : [table],
    );
    return (await Promise.all(all)).flat();
  }

  const top = scope ? homeOf(scope).frameId : 0;
  const tables = format === 'table' ? await tablesOf(top, scope) : [];
  const unmasked = format === 'table' ? '' : (await textOf(top, format, scope)).trim();
  const text = maskSecrets(unmasked, page.call.settings.secrets).toWellFormed();
  const others = unread.length > FRAMES_NAMED ? ` and ${unread.length - FRAMES_NAMED} more frames` : '';
  if (unread.length > 0) notes.add(`not read: ${unread.slice(0, FRAMES_NAMED).join(' ')}${others}`);
  return { text, tables, notes: [...notes], find: (query) => findExcerpts(text, query, format) };
}

/** A row to a line, for the sake of paging, diffs and search. */
export function tablesAsJson(tables: Table[]): string {
  const written = tables.map(({ rows, ...about }) => {
    const opening = JSON.stringify({ ...about, rows: [] }).slice(0, -2);
    return `${opening}\n${rows.map((row) => JSON.stringify(row)).join(',\n')}\n]}`;
  });
  // Inside a string, this escape keeps text from passing for a ref, and leaves the JSON valid.
  return `[${written.join(',\n')}]`.replace(/\[(?=e\d+\b)/g, '\\u005b');
}
