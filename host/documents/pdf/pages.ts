import type { PDFPageProxy } from 'pdfjs-dist';
import { PillionError } from '#shared/protocol/errors';
import type { DocumentBlock } from '../markdown';
import { layOut } from './layout';
import { openPdf } from './pdfjs';
import { groupsOf, type Run } from './runs';

interface Piece extends Run {
  /** Quarter turns from the usual direction of writing. */
  turns: number;
}

interface FormField {
  fieldType?: string;
  fieldValue?: string | string[] | null;
  rect: [number, number, number, number];
  hidden?: boolean;
  password?: boolean;
  checkBox?: boolean;
  radioButton?: boolean;
  exportValue?: string;
  buttonValue?: string;
}

const FIELD_TEXT_SIZE = 10;

/** Fonts map some ideographs and punctuation to look-alikes in Unicode, which a search would miss. */
const LOOK_ALIKES = /[\u2e80-\u2fdf\uf900-\ufaff\ufe10-\ufe19\ufe35-\ufe48]/g;
const UPRIGHT_SIGN = /^[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}\uff00-\uff60]$/u;

function tidy(text: string): string {
  return text
    .replace(LOOK_ALIKES, (sign) => sign.normalize('NFKC'))
    .replace(/(?!\s)\p{Cc}/gu, '')
    .replace(/(?:\. ?){6,}/g, ' … ');
}

/** Chromium writes vertical text as single upright signs, each right under the one before. */
function withStacksTurned(pieces: Piece[]): Piece[] {
  const stacks = groupsOf(pieces, (piece, stack) => {
    const above = stack.at(-1) ?? piece;
    const isUnder = Math.abs(piece.left - above.left) < 0.1 && Math.abs((piece.y - above.y) / piece.size - 1) < 0.08;
    return isUnder && UPRIGHT_SIGN.test(piece.text) && UPRIGHT_SIGN.test(above.text);
  });
  const turned = (piece: Piece) => ({ ...piece, turns: 3, left: piece.y, right: piece.y + piece.size, y: -piece.left });
  return stacks.flatMap((stack) => (stack.length > 1 ? stack.map(turned) : stack));
}

/** Positions are turned with the text, so that every piece reads from left to right. */
function pieceAt(
  text: string,
  [a = 1, b = 0, c = 0, d = 1, x = 0, y = 0]: number[],
  length: number,
  isVertical = false,
): Piece {
  const turns = (Math.round(Math.atan2(b, a) / (Math.PI / 2)) + (isVertical ? 3 : 4)) % 4;
  const [left = 0, down = 0] =
    [
      [x, -y],
      [y, x],
      [-x, y],
      [-y, -x],
    ][turns] ?? [];
  return { text, turns, left, right: left + Math.max(length, 0.01), y: down, size: Math.hypot(c, d) || 1, order: 0 };
}

/** What has been filled in is not part of the page's text. */
function fieldPiece(field: FormField): Piece[] {
  const { fieldValue, rect } = field;
  const isOn = fieldValue === (field.exportValue ?? field.buttonValue);
  const value = field.checkBox || field.radioButton ? (isOn ? '☑' : '☐') : [fieldValue ?? ''].flat().join(', ');
  if (!field.fieldType || field.hidden || !value.trim()) return [];
  const [left, bottom, right, top] = rect;
  const size = Math.min(FIELD_TEXT_SIZE, top - bottom);
  const baseline = Math.max((top + bottom) / 2 - size / 3, top - 1.5 * size);
  const length = Math.min(right - left, (value.length * size) / 2);
  return [pieceAt(field.password ? '•••' : value, [size, 0, 0, size, left, baseline], length)];
}

async function blocksOn(page: PDFPageProxy): Promise<DocumentBlock[]> {
  const [{ items }, fields] = await Promise.all([page.getTextContent(), page.getAnnotations()]);
  const drawn = items.flatMap((item) => {
    if (!('str' in item) || !item.str.trim()) return [];
    const isVertical = item.dir === 'ttb';
    return pieceAt(tidy(item.str), item.transform, isVertical ? item.height : item.width, isVertical);
  });
  const pieces = [...withStacksTurned(drawn), ...fields.flatMap(fieldPiece)].map((piece, order) => ({
    ...piece,
    order,
  }));
  const directions = [0, 1, 2, 3].map((turns) => pieces.filter((piece) => piece.turns === turns));
  const lengthOf = (some: Piece[]) => some.reduce((sum, { text }) => sum + text.length, 0);
  return directions.sort((a, b) => lengthOf(b) - lengthOf(a)).flatMap(layOut);
}

/** The content of each page. One that cannot be read has none, and is listed in `damaged`. */
export async function parsePdf(bytes: Uint8Array): Promise<{ pages: DocumentBlock[][]; damaged: number[] }> {
  const pdf = await openPdf(bytes).catch((error: Error) => {
    if (error.name !== 'PasswordException') throw error;
    throw new PillionError('unsupported', 'is encrypted. Ask the person for a copy without a password.');
  });
  const pages: DocumentBlock[][] = [];
  const damaged: number[] = [];
  for (let number = 1; number <= pdf.numPages; number++) {
    try {
      const page = await pdf.getPage(number);
      pages.push(await blocksOn(page));
      page.cleanup();
    } catch {
      pages.push([]);
      damaged.push(number);
    }
  }
  await pdf.loadingTask.destroy();
  return { pages, damaged };
}
