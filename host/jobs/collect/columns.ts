// The columns of what is collected, which only ever grow, and each row's cells in their order.
import { CardColumns } from '#shared/collect/card-columns';
import type { ListCell, ListColumn, RowBatch } from '#shared/protocol/collect';

export interface CollectedRow {
  cells: string[];
  /** The address of the row's own page. */
  url: string | undefined;
}

export class Columns {
  readonly names: string[] = [];
  /** By key, for texts and for addresses. */
  readonly #places = { text: new Map<string, number>(), url: new Map<string, number>() };
  readonly #baseNames = new Map<string, string>();
  readonly #cards = new CardColumns();
  #ownLink: string | undefined;

  rowsOf(batch: RowBatch): CollectedRow[] {
    const { columns, rows } = 'cards' in batch ? this.#cards.add(batch.cards) : batch;
    const all = rows.flat();
    const keysWith = (part: 'text' | 'url') => new Set(all.flatMap((cell) => (cell[part] ? cell.key : [])));
    const [withText, withUrl] = [keysWith('text'), keysWith('url')];
    const known = new Set(columns.map(({ key }) => key));
    const unheaded = [...new Set(all.map(({ key }) => key))].flatMap((key) =>
      known.has(key) ? [] : [{ key, name: '' }],
    );
    const ordered =
      columns.length === 0 ? unheaded.sort((a, b) => Number(a.key.slice(1)) - Number(b.key.slice(1))) : unheaded;
    for (const column of [...columns, ...ordered]) {
      const isHeaded = column.name !== '' && !('cards' in batch);
      if (isHeaded || withText.has(column.key)) this.#add('text', column);
      if (withUrl.has(column.key)) this.#add('url', column);
    }
    this.#ownLink ??= ownLinkAmong(rows, [...columns, ...ordered]);
    return rows.map((row) => {
      const cells = Array<string>(this.names.length).fill('');
      for (const cell of row)
        for (const part of ['text', 'url'] as const) {
          const place = this.#places[part].get(cell.key);
          if (place !== undefined) cells[place] = cell[part] ?? '';
        }
      return { cells, url: row.find(({ key }) => key === this.#ownLink)?.url };
    });
  }

  /** The place of a column that `details` adds. */
  placeOfLabel(label: string): number {
    const key = `label ${label}`;
    this.#add('text', { key, name: label });
    return this.#places.text.get(key) ?? 0;
  }

  #add(part: 'text' | 'url', { key, name }: ListColumn): void {
    if (this.#places[part].has(key)) return;
    const base = this.#baseNames.get(key) ?? this.#unused(name || `Column ${this.names.length + 1}`);
    this.#baseNames.set(key, base);
    this.#places[part].set(key, this.names.length);
    this.names.push(part === 'url' ? this.#unused(`${base} url`) : base);
  }

  #unused(name: string): string {
    const taken = new Set([...this.names, ...this.#baseNames.values()].map((each) => each.toLowerCase()));
    let free = name;
    for (let number = 2; taken.has(free.toLowerCase()); number++) free = `${name} ${number}`;
    return free;
  }
}

/** The column whose links differ most from row to row. Of equals, the first that has a text. */
function ownLinkAmong(rows: ListCell[][], columns: ListColumn[]): string | undefined {
  const scored = columns.map(({ key, name }) => {
    const links = rows.flat().filter((cell) => cell.key === key && cell.url?.startsWith('http'));
    const weight = name === 'Image' ? 0 : name === 'Title' ? 1.2 : links.some(({ text }) => text) ? 1 : 0.9;
    return { key, score: new Set(links.map(({ url }) => url)).size * weight };
  });
  const [best] = scored.sort((a, b) => b.score - a.score);
  return best?.score ? best.key : undefined;
}
