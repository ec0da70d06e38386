export interface TableRow {
  /** As a spreadsheet numbers it, counting the header, a title and blank rows. In JSON, the place in the list, from 1. */
  number: number;
  /** One for each column. */
  cells: string[];
  /** Why this may be no row of data, or have cells under the wrong columns. Such a row should not be acted on. */
  problem?: string;
}

export interface Table {
  /** The name of its sheet, in a workbook. */
  sheet?: string;
  /** The lines above the header. */
  title: string[];
  /** Trimmed, never empty, and different from each other even if case is ignored. */
  columns: string[];
  /** Without blank rows. */
  rows: TableRow[];
  /** What was guessed or left out, a sentence each. */
  notes: string[];
}

/** A column with no name is called by its place, and a repeated name gets a number. */
export function nameColumns(headings: readonly string[]): string[] {
  const taken = new Set<string>();
  return headings.map((heading, index) => {
    const base = heading.replace(/\s+/g, ' ').trim() || `column ${index + 1}`;
    let name = base;
    for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = `${base} ${copy}`;
    taken.add(name.toLowerCase());
    return name;
  });
}
