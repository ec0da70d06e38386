// A spreadsheet runs a cell of delimited text that starts like a formula. An apostrophe before it keeps it text.
// https://owasp.org/www-community/attacks/CSV_Injection

const FORMULA = /^'*\s*[=+\-@＝＋－＠]/;
const SIGNED_AMOUNT = /^[+-](\p{Sc} ?)?(\d{1,3}([ \u00a0\u202f']\d{3})+|\d*)[\d.,]*(e[+-]?\d+)?\s?[%\p{Sc}]?$/iu;
const LONGEST_AMOUNT = 40;

function needsApostrophe(cell: string): boolean {
  const isAmount = cell.length <= LONGEST_AMOUNT && SIGNED_AMOUNT.test(cell) && !/^\+\d+\s\d/.test(cell);
  return FORMULA.test(cell) && !isAmount;
}

export function escapeFormula(cell: string): string {
  return needsApostrophe(cell) ? `'${cell}` : cell;
}

/** Undoes `escapeFormula`, and the `="007"` with which exports keep leading zeros. */
export function unescapeFormula(cell: string): string {
  if (cell.startsWith("'") && FORMULA.test(cell)) return cell.slice(1);
  return /^="([^"]*)"$/.exec(cell)?.[1] ?? cell;
}
