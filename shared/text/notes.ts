/** Notes go last, but for the line that a paged reply must end with. */
export function withNotes(text: string, notes: Iterable<string>): string {
  const cursorAt = text.search(/\nmore: cursor=\S+$/);
  const at = cursorAt < 0 ? text.length : cursorAt;
  return [text.slice(0, at), ...notes].join('\n') + text.slice(at);
}
