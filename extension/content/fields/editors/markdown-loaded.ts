import type { RichText } from '#shared/values/formats';

interface Loaded {
  render?: (markdown: string) => RichText;
}

const KEY = Symbol.for('pillion markdown');

/** Where the content script meets the Markdown library in their shared world. */
export const loadedMarkdown: Loaded = ((globalThis as { [KEY]?: Loaded })[KEY] ??= {});
