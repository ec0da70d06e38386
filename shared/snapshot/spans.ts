// Keeps the cells of a table in their columns when some span several rows or columns.
// https://html.spec.whatwg.org/#algorithm-for-processing-rows

export interface SpanningCell<Cell> {
  cell: Cell;
  /** 0 reaches the end of the section. */
  rowSpan: number;
  colSpan: number;
  /** From 0, where a grid states it. */
  column?: number;
}

/** One position of a row, and the cell that covers it. */
export interface Slot<Cell> {
  cell: Cell;
  /** The cell starts in an earlier row. */
  fromAbove: boolean;
  /** The cell starts in an earlier column. */
  fromLeft: boolean;
}

/** Takes the rows of one section in order. */
export class SpanLayout<Cell> {
  readonly #reachingDown: ({ slot: Slot<Cell>; rows: number } | undefined)[] = [];
  readonly #widestSpan: number;

  /** A page can ask for a span of any size. */
  constructor(widestSpan: number) {
    this.#widestSpan = widestSpan;
  }

  get reachesDown(): boolean {
    return this.#reachingDown.some((span) => span && span.rows > 0);
  }

  nextRow(cells: SpanningCell<Cell>[]): (Slot<Cell> | undefined)[] {
    const slots = Array.from(this.#reachingDown, (span) => (span && span.rows-- > 0 ? span.slot : undefined));
    let next = 0;
    for (const { cell, rowSpan, colSpan, column } of cells) {
      while (slots[next]) next++;
      if (column !== undefined && !slots[column]) next = column;
      const width = Math.max(1, Math.min(colSpan, this.#widestSpan));
      for (let offset = 0; offset < width; offset++, next++) {
        const fromLeft = offset > 0;
        slots[next] = { cell, fromAbove: false, fromLeft };
        if (rowSpan !== 1)
          this.#reachingDown[next] = { slot: { cell, fromAbove: true, fromLeft }, rows: (rowSpan || Infinity) - 1 };
      }
    }
    return Array.from(slots);
  }
}
