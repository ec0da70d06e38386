// A paste at the caret of a field, into a grid, or to whatever else listens for one.
import type { SetResult } from '#messages/fields';
import { PillionError } from '#shared/protocol/errors';
import { compareText } from '#shared/values/compare';
import { isEditingHost, isTextBox } from '../dom/field-kinds';
import { deepActiveElement } from '../dom/tree';
import { cellAround } from './cells/cell';
import { pasteIntoGrid } from './cells/paste';
import { BlockWatch } from './editors/blocks';
import { offerPaste, pasteInto } from './editors/clipboard';
import { CodeEditor, isCodeEditor } from './editors/code';
import { selectPassage } from './editors/rich';
import { editableText } from './editors/text-map';
import { clickForReal, enter, soon } from './events';
import { readOnly, shown } from './failures';
import { type FieldDriver, hasFocus } from './field-driver';
import { valuePieces, boxOf } from './popup/display';

const lettersOf = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

export async function paste(target: Element, value: string, driver: FieldDriver): Promise<SetResult> {
  const text = value.replace(/\r\n?/g, '\n');
  const cell = cellAround(target);
  if (cell) return pasteIntoGrid(cell, text, driver);
  if (isCodeEditor(target)) return pasteIntoCode(new CodeEditor(target, driver), text);
  if (isTextBox(target) || isEditingHost(target)) return pasteIntoField(target, text, driver);

  enter(target);
  if (!hasFocus(target)) await clickForReal(driver, target);
  const focused = deepActiveElement() ?? document.body;
  if (focused !== target && (isTextBox(focused) || isEditingHost(focused))) return paste(focused, text, driver);
  const since = Date.now();
  const before = document.body.textContent;
  const isTaken = offerPaste(focused === document.body ? target : focused, { text });
  await driver.settle();
  if (isTaken || document.body.textContent !== before || (await driver.hasEffect(since)))
    return { note: 'the page took the paste; there is no field to read back' };
  throw new PillionError('rejected', 'Nothing there took the paste. Give a field, an editor or a cell as the target.');
}

async function pasteIntoCode(editor: CodeEditor, text: string): Promise<SetResult> {
  await editor.paste(text);
  if ((await editor.read()).replace(/\s/g, '').includes(text.replace(/\s/g, ''))) return {};
  throw new PillionError('rejected', 'The editor does not have the pasted text. Read it to see what it holds.');
}

/** The caret stays where it is in a field that has the focus, and otherwise goes to the end. */
async function pasteIntoField(field: HTMLElement, text: string, driver: FieldDriver): Promise<SetResult> {
  const watch = new BlockWatch([field]);
  const own = () => (isTextBox(field) ? field.value : watch.written().map(editableText).join('\n'));
  // A tag input or a row of code boxes spreads a paste around itself.
  const around = () => {
    const boxes = [...(field.parentElement?.parentElement?.querySelectorAll('input') ?? [])];
    const chips = valuePieces(boxOf(field), field).map((piece) => piece.text);
    return [...boxes.map((box) => box.value), ...chips].join(' ');
  };
  const before = `${own()} ${around()}`;
  if (isTextBox(field) && field.readOnly) throw readOnly();
  if (!hasFocus(field)) {
    const end = own().length;
    if (!isTextBox(field)) await selectPassage(field, { start: end, end }, driver);
    else {
      enter(field);
      getSelection()?.modify('move', 'forward', 'documentboundary');
    }
  }
  if (!hasFocus(field)) throw readOnly();
  const wasSelected = lettersOf(String(getSelection())) === lettersOf(text);

  const since = Date.now();
  pasteInto(field, { text });
  const isInField = () => lettersOf(own()).includes(lettersOf(text));
  const isThere = () =>
    (wasSelected || `${own()} ${around()}` !== before) &&
    (isInField() || lettersOf(around()).includes(lettersOf(text)));
  if (await soon(driver, isThere)) {
    const isAsGiven = !isTextBox(field) || own().includes(text) || compareText(text, own()) === 'same' || !isInField();
    return { note: isAsGiven ? undefined : `now ${shown(field, own())}` };
  }
  await driver.settle();
  if (await driver.hasEffect(since)) return { note: `the page took the paste; the field has ${shown(field, own())}` };
  throw new PillionError('rejected', `The field did not take all of the paste: it has ${shown(field, own())}.`);
}
