// A line as text: in the notation, and as the plain words that a search looks at.
import { CELL_BREAK } from './cells';
import { escapeProse, type Length, renderControl } from './notation';
import { type Control, isControl, type Line, type Part } from './tree';

/** How the lines of Pillion's own start. Page text that starts so gets a backslash. */
const OWN_LINE =
  /^\s*(?:(?:more|error \w+|alert|invalid|still empty|note|dialog|download|page error|new tab)\s*:|ok \d|t\d+ |[+~-] |no change|no hits|hits \d|nothing is drawn|loading$|sent [A-Z]+ )/;
export const CLINGS_LEFT = /^[.,;:!?)，。、）]/;

export function renderParts(parts: Part[], length: Length): string {
  let text = '';
  for (const part of parts) {
    const piece = isControl(part) ? renderControl(part, length) : part === CELL_BREAK ? '|' : escapeProse(part);
    text += text === '' || text.endsWith('(') || CLINGS_LEFT.test(piece) ? piece : ` ${piece}`;
  }
  return text;
}

/** A bar in a cell's text would pass for the end of the cell. */
function withoutBars(part: Part): Part {
  return isControl(part) ? part : part.replaceAll('|', '\\|');
}

export function renderLine({ parts, kind, level = 1, number }: Line, length: Length): string {
  const isRow = kind === 'row' || kind === 'columns';
  const text = (number ? `${number}. ` : '') + renderParts(isRow ? parts.map(withoutBars) : parts, length);
  if (kind === 'heading') return `${'#'.repeat(level)} ${text}`;
  if (isRow) return `| ${text} |`;
  if (kind === 'alert') return `alert: ${text}`;
  // A list of links reads as well without its bullets.
  if (kind === 'item' && (number || !parts.every(isControl))) return `${'  '.repeat(Math.min(level, 4) - 1)}* ${text}`;
  return OWN_LINE.test(text) || (kind !== 'code' && /^#+ /.test(text)) ? `\\${text}` : text;
}

export function wordsOf({ name, value }: Control): string {
  return value ? `${name} ${value}` : name;
}

export function plainText(parts: Part[]): string {
  return parts.map((part) => (isControl(part) ? wordsOf(part) : part === CELL_BREAK ? '|' : part)).join(' ');
}

const MAX_LINE_LENGTH = 800;
/** What a control weighs beyond its name, so that a line holds at most some fifteen. */
const CONTROL_LENGTH = 45;

const sizeOf = (part: Part) => (isControl(part) ? Math.min(part.name.length, 90) + CONTROL_LENGTH : part.length);

/** Splits a long line, so that ranking and diffs can take some of it and leave the rest. A row may be twice as long. */
export function splitLine(line: Line): Line[] {
  const maxLength = line.kind === 'row' || line.kind === 'columns' ? 2 * MAX_LINE_LENGTH : MAX_LINE_LENGTH;
  if (line.parts.reduce((sum, part) => sum + sizeOf(part), 0) <= maxLength) return [line];
  const groups: Part[][] = [[]];
  let length = 0;
  for (const part of line.parts.flatMap((each): Part[] => (isControl(each) ? [each] : splitText(each, maxLength)))) {
    const size = sizeOf(part);
    if (length > 0 && length + size > maxLength && size > 3) {
      groups.push([]);
      length = 0;
    }
    groups.at(-1)?.push(part);
    length += size;
  }
  return groups.map((parts, index) => ({
    ...line,
    parts,
    number: index > 0 ? undefined : line.number,
    kind: index > 0 && line.kind === 'item' ? undefined : line.kind,
  }));
}

function splitText(text: string, maxLength: number): string[] {
  const pieces: string[] = [];
  let start = 0;
  while (text.length - start > maxLength) {
    const window = text.slice(start, start + maxLength);
    const ends = [Math.max(window.lastIndexOf('. '), window.lastIndexOf('。')) + 1, window.lastIndexOf(' ')];
    const end = ends.find((at) => at > maxLength / 2) ?? window.replace(/[\uD800-\uDBFF]$/, '').length;
    pieces.push(window.slice(0, end));
    start += text[start + end] === ' ' ? end + 1 : end;
  }
  pieces.push(text.slice(start));
  return pieces;
}
