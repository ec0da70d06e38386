// Rows that a site shows on two pages: a pinned row, a row that a new one pushed over the edge, or a whole page again.
import { createHash } from 'node:crypto';
import type { CollectedRow } from './columns';

const textOf = ({ cells }: CollectedRow) => cells.filter(Boolean).join('\n');
const hashOf = (rows: CollectedRow[]) => createHash('sha1').update(rows.map(textOf).join('\0')).digest('base64');

export class Repeats {
  dropped = 0;
  readonly #pages = new Set<string>();
  #lastPage = { count: 0, hash: '' };
  #earlier = new Set<string>();
  #present = new Set<string>();
  /** Links tell rows apart only in a list where no two rows of a page have the same. */
  #areLinksUnique = true;

  /** Whether a page has come before, as when Next on the last page leads to that page, or to the first. */
  isPageRepeated(rows: CollectedRow[]): boolean {
    const hash = hashOf(rows);
    const isKnown = this.#pages.has(hash);
    this.#pages.add(hash);
    return isKnown;
  }

  /** Rows with no link of their own always stay, however alike they are. */
  freshAmong(drawn: CollectedRow[], isNewPage: boolean): CollectedRow[] {
    const rows = this.#afterEarlierPage(drawn, isNewPage);
    const urls = rows.flatMap(({ url }) => url ?? []);
    if (new Set(urls).size < urls.length) this.#areLinksUnique = false;
    // One long list is compared batch by batch too, so that memory does not grow with it.
    if (isNewPage || this.#present.size > 2000) [this.#earlier, this.#present] = [this.#present, new Set()];
    const isRepeat = (text: string) => this.#earlier.has(text) || this.#present.has(text);
    const fresh = rows.filter((row) => !(this.#areLinksUnique && urls.length > 2 && row.url && isRepeat(textOf(row))));
    for (const row of rows) this.#present.add(textOf(row));
    this.dropped += rows.length - fresh.length;
    return fresh;
  }

  /** "Show more" may be a link to a longer page, which starts with all that the last one had. */
  #afterEarlierPage(rows: CollectedRow[], isNewPage: boolean): CollectedRow[] {
    const { count, hash } = this.#lastPage;
    if (!isNewPage) return rows;
    this.#lastPage = { count: rows.length, hash: hashOf(rows) };
    return count > 1 && rows.length > count && hashOf(rows.slice(0, count)) === hash ? rows.slice(count) : rows;
  }
}
