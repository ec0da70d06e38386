export type Entry = Record<string, string | string[]>;

/** One syntax of configuration file. Edits are made to the text, so that comments and layout stay as they are. */
export interface Format {
  /** Throws an error that names the line, if the text is not valid. */
  parse(text: string): unknown;
  add(text: string, section: string, name: string, entry: Entry): string;
  remove(text: string, section: string, name: string): string;
}

export function lineEnding(text: string): string {
  return /\r\n|\n|\r/.exec(text)?.[0] ?? '\n';
}
