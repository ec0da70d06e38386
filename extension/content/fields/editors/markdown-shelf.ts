import type { RichText } from '#shared/values/formats';

interface Shelf {
  render?: (markdown: string) => RichText;
}

const KEY = Symbol.for('pillion markdown');

/** Where the content script meets the Markdown library in their shared world. */
export const markdownShelf: Shelf = ((globalThis as { [KEY]?: Shelf })[KEY] ??= {});
