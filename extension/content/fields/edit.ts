// The actions that work on part of a field's text: replace, select and paste.
import type { SetRequest, SetResult } from '#messages/fields';
import { PillionError } from '#shared/protocol/errors';
import { quote } from '#shared/snapshot/notation';
import { findPassages, narrowed, type Passage, spliced } from '#shared/values/passages';
import type { Driver } from '../act/driver';
import { cellText } from '../dom/cell-text';
import { describe } from '../dom/describe';
import { isEditingHost, isTextBox, type TextBox } from '../dom/field-kinds';
import { elementOf, nodeIdOf } from '../dom/registry';
import { isSensitive } from '../dom/sensitive';
import { deepActiveElement, flatContains } from '../dom/tree';
import { cellAround } from './cells/cell';
import { CellEdit } from './cells/edit';
import { CodeEditor, isCodeEditor } from './editors/code';
import { replacePassage, selectPassage } from './editors/rich';
import { TextMap } from './editors/text-map';
import { fieldsIn, isBacking, isSettable, lineage } from './elements';
import { enter } from './events';
import { type FieldDriver, fieldDriver } from './field-driver';
import { fieldAt } from './find';
import { paste } from './paste';
import { checkReachable, dropRechecks, jobFor, keepSecret, writeAndConfirm } from './set';
import type { Job, Written } from './widget';
import { writeText } from './widgets/text';
import { gridAround } from '../dom/grid';

const CONTEXT = 30;
const MOST_LISTED = 5;

/** A field's text, and what can be done to a passage of it. */
interface Editable {
  field: Element;
  text: string;
  /** The part of the text that the target covers. */
  scope?: Passage;
  select(passage: Passage): Promise<boolean>;
  replace(passage: Passage, find: string, value: string): Promise<Written>;
}

export async function editField(
  { node, wanted, isFirst }: SetRequest,
  input: Driver,
  secrets: string[],
): Promise<SetResult> {
  if (isFirst) dropRechecks();
  const driver = fieldDriver(input);
  const { edit: { action, find } = { action: 'paste', find: '' }, value = '' } = wanted;
  const target = node ? elementOf(node) : (action === 'paste' && deepActiveElement()) || document.body;
  const cell = cellAround(target);
  // What an earlier step put there is about to be changed on purpose.
  if (action === 'paste') dropRechecks(cell ? (gridAround(cell) ?? cell) : target);
  if (action === 'paste' && (cell || !holdsText(target))) return paste(target, value, driver);

  const fields = cell && !holdsText(cell) ? [] : textFieldsAt(target);
  const [first] = fields;
  if (first instanceof HTMLIFrameElement && fields.length === 1) return { frame: nodeIdOf(first) };
  if (action === 'paste') {
    const field = fields.length > 1 ? fieldAt(target, { value }) : (first ?? target);
    dropRechecks(field);
    keepSecret(field, value, secrets);
    await checkReachable(jobFor(field, {}, driver));
    return paste(field, value, driver);
  }

  const editables = cell && !first ? [editableCell(cell, driver)] : await editablesOf(fields, target, driver);
  const { editable, passage } = theMatch(editables, find, secrets);
  const job = jobFor(editable.field, {}, driver);
  await checkReachable(job);
  if (action === 'select') {
    if (await editable.select(passage)) return { note: `selected "${quote(find, 80)}"` };
    throw new PillionError('rejected', 'The field did not keep the selection. Nothing was changed.');
  }
  keepSecret(editable.field, value, secrets);
  return writeAndConfirm(node ?? nodeIdOf(job.field), job, async () => ({
    read: () => (isTextBox(job.field) ? job.field.value : ''),
    ...(await editable.replace(passage, find, value.replace(/\r\n?/g, '\n'))),
  }));
}

const isTextField = (field: Element) => isTextBox(field) || isEditingHost(field) || isCodeEditor(field);

function holdsText(target: Element): boolean {
  try {
    return textFieldsAt(target, false).length > 0;
  } catch {
    return false;
  }
}

/** The field that the target is, lies in or names; or every one in it, since a block editor has many. */
function textFieldsAt(target: Element, orBeside = true): Element[] {
  if (isTextField(target) && !isBacking(target)) return [target];
  const around = [...lineage(target), document.body].find(isEditingHost);
  if (around) return [around];
  const inside = isSettable(target) ? [] : fieldsIn(target).filter(isTextField);
  if (inside.length > 0) return inside;
  const isNamed = isSettable(target) || target instanceof HTMLLabelElement;
  const field = isNamed || orBeside ? fieldAt(target, { value: '' }) : undefined;
  if (field && (isTextField(field) || field instanceof HTMLIFrameElement)) return [field];
  throw new PillionError(
    'bad_args',
    `${describe(field ?? target)} holds no text to edit. Nothing was changed. Use set.`,
  );
}

async function editablesOf(fields: Element[], target: Element, driver: FieldDriver): Promise<Editable[]> {
  // Whether a guess is found would give a password away, a character at a time.
  const open = fields.filter((field) => !isSensitive(field));
  if (open.length === 0)
    throw new PillionError('not_allowed', 'The text of that field is secret, and cannot be searched. Use set.');
  const editables: Editable[] = [];
  for (const field of open) editables.push(await editableOf(field, target, driver));
  return editables;
}

async function editableOf(field: Element, target: Element, driver: FieldDriver): Promise<Editable> {
  if (isCodeEditor(field)) {
    const editor = new CodeEditor(field, driver);
    const text = await editor.read();
    return {
      field,
      text,
      select: (passage) => editor.select(text, passage),
      replace: (passage, _, value) => editor.replace(text, passage, value),
    };
  }
  if (isTextBox(field)) {
    const text = field.value;
    return {
      field,
      text,
      async select({ start, end }) {
        enter(field);
        await driver.settle();
        // A field for an address or a number has no selection that a script can set.
        if (field.selectionStart !== null) field.setSelectionRange(start, end);
        return field.value === text && field.selectionStart === start && field.selectionEnd === end;
      },
      replace: (passage, _, value) =>
        writeText(jobFor(field, {}, driver) as Job<TextBox>, spliced(text, passage, value)),
    };
  }
  const map = new TextMap(field);
  return {
    field,
    text: map.text,
    scope: target !== field && flatContains(field, target) ? map.passageOf(target) : undefined,
    select: (passage) => selectPassage(field, passage, driver),
    replace(passage, find, value) {
      const least = narrowed(map.text, passage, find, value);
      return replacePassage(field, least, least.value, driver);
    },
  };
}

function editableCell(cell: Element, driver: FieldDriver): Editable {
  return {
    field: cell,
    text: cellText(cell),
    select: () => Promise.resolve(false),
    // The editor may hold a formula, or the bare number, in place of what the cell shows.
    replace: (_, find, value) =>
      new CellEdit(jobFor(cell, {}, driver)).write((old) => {
        const [passage, other] = findPassages(old, find);
        if (passage && !other) return spliced(old, passage, value);
        throw new PillionError('not_found', "The cell's editor holds other text than the cell shows. Use set.");
      }),
  };
}

function theMatch(editables: Editable[], find: string, secrets: string[]) {
  const matchesOf = (wanted: string, form = (text: string) => text) =>
    editables.flatMap((editable) => {
      const { start, end } = editable.scope ?? { start: 0, end: Infinity };
      return findPassages(form(editable.text), form(wanted.replace(/\r\n?/g, '\n')))
        .filter((passage) => passage.start >= start && passage.end <= end)
        .map((passage) => ({ editable, passage }));
    });
  const matches = matchesOf(find);
  const [match, other] = matches;
  if (match && !other) return match;

  const near = match ? matches : matchesOf(find, (text) => text.toLowerCase());
  // An excerpt could cut a secret in two, and its halves would not be masked.
  const lines = near
    .filter(({ editable }) => !secrets.some((secret) => editable.text.includes(secret)))
    .slice(0, MOST_LISTED)
    .map(({ editable: { text }, passage: { start, end } }) => text.slice(Math.max(0, start - CONTEXT), end + CONTEXT))
    .map((excerpt) => `\n* "${quote(excerpt.toWellFormed())}"`)
    .join('');
  if (match) {
    const advice = 'Nothing was changed. Put more of the words around it in find and value.';
    throw new PillionError('ambiguous', `That text is there ${matches.length} times. ${advice}${lines}`);
  }
  const advice = lines ? ` In another case it is in:${lines}` : ' Read the field for its exact words.';
  throw new PillionError('not_found', `The field does not have that text. Nothing was changed.${advice}`);
}
