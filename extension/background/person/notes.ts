// The notes that agents keep in their journals.
import { PillionError } from '#shared/protocol/errors';
import { z } from '#shared/zod';
import { stored } from '../browser/stored';

const MAX_NOTES = 50;
const MAX_CHARACTERS = 6000;
const MAX_BOOKS = 20;

const note = z.object({ number: z.int(), text: z.string() });
type Note = z.infer<typeof note>;
const book = z.object({ client: z.string(), last: z.int(), notes: z.array(note) });

/** The book written to last comes last. */
const store = stored<z.infer<typeof book>[]>('journal', 1, z.array(book), []);

export async function readNotes(client: string): Promise<Note[]> {
  return (await store.read()).find((kept) => kept.client === client)?.notes ?? [];
}

/** Does all of it or nothing. A full book refuses a note rather than dropping an older one. */
export async function editNotes(client: string, add: string | undefined, forget: number[]): Promise<void> {
  await store.update((books) => {
    const own = books.find((kept) => kept.client === client) ?? { client, last: 0, notes: [] };
    const unknown = forget.find((number) => !own.notes.some((kept) => kept.number === number));
    if (unknown !== undefined) {
      throw new PillionError('bad_args', `There is no note ${unknown}, so nothing changed. Call journal to list them.`);
    }
    const last = add ? own.last + 1 : own.last;
    const notes = own.notes.filter(({ number }) => !forget.includes(number));
    if (add) notes.push({ number: last, text: add });
    if (notes.length > MAX_NOTES || notes.reduce((sum, { text }) => sum + text.length, 0) > MAX_CHARACTERS) {
      throw new PillionError(
        'too_large',
        `The journal holds ${MAX_NOTES} notes and ${MAX_CHARACTERS} characters, so nothing changed. Shorten the note, or forget others.`,
      );
    }
    return [...books.filter((kept) => kept !== own), { client, last, notes }].slice(-MAX_BOOKS);
  });
}
