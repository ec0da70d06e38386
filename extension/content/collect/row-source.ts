// A grid or a list of cards, as the rows that it has drawn just now.
import type { RowBatch } from '#shared/protocol/collect';

export interface DrawnRow {
  element: Element;
  /** Its number in the whole list, where the page states one. */
  index: number | undefined;
}

export interface RowSource<Row extends DrawnRow = DrawnRow> {
  /** In the list's order. Nothing when the list is not on the page. */
  drawnRows(skips?: (row: Element) => boolean): Row[] | undefined;
  /** A spacer, or a placeholder for a row that has yet to load. */
  isBlank(row: Row): boolean;
  /** It may give only the first of them, and leave the others until the list has been scrolled on. */
  read(rows: Row[]): Promise<RowBatch>;
  /** The number of rows that the markup states. */
  statedTotal: number | undefined;
  /** How many rows that span the whole table have been left out since this was last asked. */
  takeWideRows(): number;
  /** What stands for the list when it has no rows. */
  holder: Element | undefined;
}

export const LOADING =
  /^(?:loading|laden|wird geladen|chargement|cargando|carregando|caricamento|загрузка|加载中|読み込み中)[\s.…]*$/i;
