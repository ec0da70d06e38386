/** A value in quotes, as a spreadsheet writes one that has a tab or a newline in it; or else a plain one. */
const VALUE = /"((?:[^"]|"")*)"(?=[\t\n]|$)|[^\t\n]*/y;

/** The rows of text that was copied from a spreadsheet. */
export function parseTabbed(text: string): string[][] {
  const body = text.replace(/\n$/, '');
  const rows: string[][] = [[]];
  for (let at = 0; at <= body.length; at++) {
    VALUE.lastIndex = at;
    const [whole = '', quoted] = VALUE.exec(body) ?? [];
    rows.at(-1)?.push(quoted !== undefined && /[\t\n"]/.test(quoted) ? quoted.replaceAll('""', '"') : whole);
    at += whole.length;
    if (body[at] === '\n') rows.push([]);
  }
  return rows;
}
