import type { Table, TableReading } from '#messages/read';
import { gridOf } from './grid';
import { FRAME, findParts, holdsLayout, makePart, type Part } from './parts';
import { lineOf } from './text';

/** Every table in or at `root`, and the frames among them. */
export function tablesOf(root: Part): TableReading['tables'] {
  return tablesUnder(makePart('div', [root]));
}

function tablesUnder(root: Part): TableReading['tables'] {
  return findParts(root, ({ kind }) => kind === 'table' || kind === FRAME).flatMap((part) => {
    if (part.kind === FRAME) return [{ frame: part.attributes.node ?? '' }];
    const table = tableOf(part);
    const inner = tablesUnder(part);
    const isData = table.columns || (table.rows.length > 0 && (inner.length === 0 || !holdsLayout(part)));
    return isData ? [table, ...inner] : inner;
  });
}

/** A tick or a flag may be all that a cell holds. */
function textOfCell(cell: Part): string {
  return (
    lineOf(cell) ||
    findParts(cell, ({ kind, attributes }) => kind === 'img' || kind === 'svg' || attributes.role === 'img')
      .flatMap(({ attributes }) => attributes['aria-label'] || attributes.alt || [])
      .join(' ')
  );
}

function tableOf(part: Part): Table {
  const { caption, columns, rows } = gridOf(part, textOfCell);
  const claimed = Number(part.attributes['aria-rowcount']) - (columns ? 1 : 0);
  const claimedColumns = Number(part.attributes['aria-colcount']);
  return {
    caption,
    columns,
    totalRows: claimed > rows.length + 1 ? claimed : undefined,
    totalColumns: claimedColumns > (rows[0] ?? columns ?? []).length ? claimedColumns : undefined,
    rows: rows.map((row) => row.map((cell) => (cell ? textOfCell(cell) : ''))),
  };
}
