// Which options of an open multi-select are chosen, as against merely highlighted.
import { foldText } from '#shared/text/fold';
import { boxOf, valuePieces } from './display';
import { markOf, type Row } from './rows';

export function isSurelyTicked(row: Row): boolean {
  return markOf(row)?.isDoubtful === false;
}

/** The rows of each chosen option: without roles, every line of an option's text is a row. */
export function chosenOptions(field: Element, rows: Row[]): Row[][] {
  const marked = rows.filter(markOf);
  const sure = marked.filter(isSurelyTicked);
  const options = [...Map.groupBy(sure.length > 0 ? sure : marked, (row) => markOf(row)?.on).values()];
  const [only, other] = options;
  return only && !other && sure.length === 0 && !owns(field, only) ? [] : options;
}

/** A field with one choice names it or counts it, inside its outline or beside it. */
function owns(field: Element, option: Row[]): boolean {
  return valuePieces(boxOf(field), field).some(
    ({ text, element }) =>
      !option.some((row) => row.element.contains(element)) &&
      (/\d/.test(text) ||
        option.some(({ label }) => label.split('\n').some((line) => foldText(text).includes(foldText(line))))),
  );
}
