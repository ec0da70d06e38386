// Rich-text and code editors keep a model of their own. A paste reaches it, and is not indented, closed or completed.
import { compareProse, type Verdict } from '#shared/values/compare';
import type { Driver } from '../../act/driver';
import { deepActiveElement, flatParent, matchesCss } from '../../dom/tree';
import { isEditingHost, isTextBox } from '../../dom/field-kinds';
import { hasSize, isRendered, isShowing, lineage } from '../elements';
import { clickForReal, enter, leave, nextTask, SELECT_ALL, selectContents, soon } from '../events';
import { readOnly } from '../failures';
import { oneValue, type Widget } from '../widget';

/** What an editor last said it holds. Its elements show only the lines in view. */
const copiedFrom = new WeakMap<Element, string>();

export const editor: Widget<HTMLElement> = {
  matches: (field) => isEditingHost(field) || isKeyCatcher(field),
  read: (field) => copiedFrom.get(field) ?? field.innerText.trim(),
  async write(job) {
    const { field, driver } = job;
    if (matchesCss(field, '[aria-readonly=true], [contenteditable=false]')) throw readOnly();
    const text = oneValue(job.wanted).replace(/\r\n?/g, '\n');
    const isCode = isKeyCatcher(field) || /mono/i.test(getComputedStyle(field).fontFamily);
    const shownVerdict = () => compareProse(text, job.field.innerText);
    const judge = (): Verdict => {
      const copied = copiedFrom.get(field);
      if (copied === undefined) return shownVerdict();
      if (copied === text) return 'same';
      return compareProse(text, copied) === 'lost' ? 'lost' : 'reformatted';
    };

    for (const put of text ? [paste, insert] : [erase]) {
      copiedFrom.delete(field);
      await selectAll(field, driver);
      await put(field, text, driver);
      if (isCode || !(await soon(driver, () => shownVerdict() !== 'lost'))) await copyAll(field, driver);
      if (judge() !== 'lost') break;
    }
    leave(field);
    return { judge };
  },
};

/** Code editors draw the text themselves, and take keys through an element that cannot be seen. */
function isKeyCatcher(field: Element): boolean {
  if (!isTextBox(field)) return matchesCss(field, '[role=textbox]') && !isEditingHost(field);
  if (!(field instanceof HTMLTextAreaElement) || !isRendered(field)) return false;
  const parent = flatParent(field);
  return !isShowing(field) || (parent !== null && !hasSize(parent) && getComputedStyle(parent).overflow === 'hidden');
}

async function selectAll(field: HTMLElement, driver: Driver): Promise<void> {
  enter(field);
  if (!matchesCss(field, ':focus') && deepActiveElement() !== field)
    await clickForReal(driver, lineage(field).find(isShowing) ?? field);
  if (deepActiveElement() !== field) throw readOnly();
  if (field.isContentEditable) selectContents(field);
  await nextTask();
  await driver.press(SELECT_ALL);
  // Some editors learn of a selection only from a throttled `selectionchange`.
  await driver.settle();
}

function sendClipboard(field: Element, type: 'copy' | 'paste', clipboardData: DataTransfer): boolean {
  return !field.dispatchEvent(
    new ClipboardEvent(type, { clipboardData, bubbles: true, cancelable: true, composed: true }),
  );
}

async function paste(field: HTMLElement, text: string, driver: Driver): Promise<void> {
  const data = new DataTransfer();
  data.setData('text/plain', text);
  // Without a list of links, some editors turn to the real clipboard, which is the person's.
  if (isKeyCatcher(field)) data.setData('text/uri-list', '#');
  if (sendClipboard(field, 'paste', data)) return driver.settle();
  // Others leave the paste to the browser, and step in at `beforeinput`.
  const init = { inputType: 'insertFromPaste', dataTransfer: data, bubbles: true, cancelable: true, composed: true };
  if (field.dispatchEvent(new InputEvent('beforeinput', init))) document.execCommand('insertText', false, text);
}

function insert(_field: HTMLElement, text: string, driver: Driver): Promise<void> {
  return driver.insertText(text);
}

function erase(_field: HTMLElement, _text: string, driver: Driver): Promise<void> {
  return driver.press('Backspace');
}

/** Asks the editor for its whole text by a copy that never reaches the real clipboard. */
async function copyAll(field: HTMLElement, driver: Driver): Promise<void> {
  await driver.press(SELECT_ALL);
  const data = new DataTransfer();
  const isHandled = sendClipboard(field, 'copy', data);
  // Older editors put the text in their text area, for the browser to copy.
  const text = isHandled || !isTextBox(field) ? data.getData('text/plain') : field.value;
  if (isHandled || isKeyCatcher(field)) copiedFrom.set(field, text.replace(/\r\n/g, '\n'));
  await driver.press('ArrowRight');
}
