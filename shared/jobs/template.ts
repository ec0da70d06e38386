// Steps with `{{Column}}` in them, and how a row's cells go in. A cell is only ever data.
import { PillionError } from '../protocol/errors';
import { parseTarget } from '../targets/parse';
import type { Step } from '../tools/acting';

const PLACEHOLDER = /\{\{(?!\s*secret:)([^{}]+)\}\}/g;
const SECRET = /\{\{\s*secret:/g;
const TARGETS = ['target', 'in', 'to'] as const;
const TEXTS = ['value', 'markdown', 'find'] as const;
const LISTS = ['values', 'files'] as const;

/** By `columnKey`. */
export type Cells = ReadonlyMap<string, string>;

export interface FilledStep {
  step: Step;
  /** Its place in the template, from which steps with empty cells are left out. */
  index: number;
}

export function columnKey(name: string): string {
  return name.normalize('NFC').replace(/\s+/g, ' ').trim().toLowerCase();
}

export function cellsOf(columns: readonly string[], cells: readonly string[]): Cells {
  return new Map(columns.map((name, index) => [columnKey(name), cells[index] ?? '']));
}

export function namesIn(text: string | undefined): string[] {
  return [...(text ?? '').matchAll(PLACEHOLDER)].map(([, name = '']) => name.trim());
}

/** What the step enters, as against what it aims at. */
export function enteredBy(step: Step): string[] {
  return [...TEXTS.flatMap((key) => step[key] ?? []), ...LISTS.flatMap((key) => step[key] ?? [])];
}

export function placeholdersOf(step: Step): string[] {
  return [...TARGETS.map((key) => step[key]), ...enteredBy(step)].flatMap(namesIn);
}

export function hasCellTarget(step: Step, cells: Cells): boolean {
  return [step.target, step.to].flatMap(namesIn).some((name) => cells.has(columnKey(name)));
}

type Encode = (cell: string, name: string, before: string) => string;

/** One pass, so that no cell is searched for placeholders. A name that is no column stays as it is written. */
function substitute(text: string, cells: Cells, encode: Encode = (cell) => cell): string {
  return text.replace(PLACEHOLDER, (whole, name: string, at: number) => {
    const cell = cells.get(columnKey(name));
    return cell === undefined ? whole : encode(cell, name.trim(), text.slice(0, at));
  });
}

function unfit(name: string, why: string): PillionError {
  return new PillionError('bad_args', `${name} ${why}`);
}

function fillTarget(written: string, cells: Cells, isContainer: boolean): string {
  if (!namesIn(written).some((name) => cells.has(columnKey(name)))) return written;
  const target = parseTarget(written);
  const filled = substitute(written.trim(), cells, (given, name) => {
    const cell = given.trim();
    if (!cell) throw unfit(name, 'is empty, and a step needs it to find its target.');
    if (target.kind !== 'css') return cell;
    return cell.replace(/[^\p{L}\p{N}]/gu, (character) => `\\${character.codePointAt(0)?.toString(16)} `);
  });
  if (target.kind !== 'text' || target.role) return filled;
  // "Tern" must not pick the row of "Tern II".
  return `${isContainer || target.isWhole ? 'exact' : 'text'}=${filled.slice(written.trim().length - target.text.length)}`;
}

const inAddress: Encode = (given, name, before) => {
  const cell = given.trim();
  if (before.trim() === '') {
    if (/^https?:\/\//i.test(cell)) return cell;
    throw unfit(name, 'is not a whole address that starts with http:// or https://.');
  }
  if (!/[?#]/.test(before) && /^\.{0,2}$/.test(cell)) throw unfit(name, 'is empty or only dots, so it names no page.');
  return encodeURIComponent(cell.toWellFormed());
};

const asKeys: Encode = (cell, name) => {
  if (/[\t\r\n]/.test(cell)) throw unfit(name, 'has a tab or a line break, which type would press as a key. Use set.');
  return cell;
};

function fillStep(template: Step, cells: Cells): Step | undefined {
  const isEmpty = (name: string) => cells.get(columnKey(name))?.trim() === '';
  const isAllEmpty = (texts: string[]) => texts.length > 0 && texts.every((text) => hasOnly(text, isEmpty));
  if (template.action === 'set' && (isAllEmpty(enteredBy(template)) || hasOnly(template.target, isEmpty))) return;
  if (/^(type|paste)$/.test(template.action) && isAllEmpty(enteredBy(template))) return;

  const step = { ...template };
  const encode = template.action === 'navigate' ? inAddress : template.action === 'type' ? asKeys : undefined;
  for (const key of TARGETS) if (step[key]) step[key] = fillTarget(step[key], cells, key === 'in');
  for (const key of TEXTS) if (step[key]) step[key] = substitute(step[key], cells, encode);
  for (const key of LISTS) {
    if (step[key]) step[key] = step[key].filter((text) => !isAllEmpty([text])).map((text) => substitute(text, cells));
  }
  return step;
}

function hasOnly(text: string | undefined, test: (name: string) => boolean): boolean {
  const names = namesIn(text);
  return names.length > 0 && names.every(test);
}

/** Throws `bad_args` for a cell that cannot go where its step puts it. */
export function fillSteps(template: readonly Step[], cells: Cells): FilledStep[] {
  return template.flatMap((each, index) => {
    const step = fillStep(each, cells);
    return step ? [{ step, index }] : [];
  });
}

/** The filled texts in which a cell spells a secret's name. They are entered as they are. */
export function literalsOf(template: readonly Step[], cells: Cells): string[] {
  const secretsIn = (text: string) => text.match(SECRET)?.length ?? 0;
  return template.flatMap(enteredBy).flatMap((written) => {
    const filled = substitute(written, cells);
    return secretsIn(filled) > secretsIn(written) ? [filled] : [];
  });
}

/** Whether the steps begin by opening a page, whatever the tab shows. */
export function opensItsPage([first]: readonly Step[]): boolean {
  return first?.action === 'navigate' && !/^\s*([/?#]|(back|forward|reload)\s*$)/i.test(first.value ?? '');
}

/** Whether a step only looks or waits. */
export function isPassive({ action }: Step): boolean {
  return /^(wait|wait_gone|read|scroll|hover)$/.test(action);
}

/** A copy of the step with what it enters passed through `change`. */
export function mapEntered(given: Step, change: (text: string) => string): Step {
  const step = { ...given };
  for (const key of TEXTS) if (step[key] !== undefined) step[key] = change(step[key]);
  for (const key of LISTS) if (step[key]) step[key] = step[key].map((text) => change(text));
  return step;
}
