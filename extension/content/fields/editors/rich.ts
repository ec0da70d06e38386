// Rich text keeps a model of its own. It is changed as a person changes it: by selecting, and then typing or pasting.
import { compareProse, type Likeness } from '#shared/values/compare';
import type { Format, RichText } from '#shared/values/formats';
import { type Passage, spliced } from '#shared/values/passages';
import { matchesCss } from '../../dom/tree';
import { clickForReal, enter, IS_MAC, leave, nextTask, soon } from '../events';
import { readOnly } from '../failures';
import { type FieldDriver, hasFocus } from '../field-driver';
import type { Written } from '../widget';
import { BlockWatch, formatsIn, formatsOfBlocks } from './blocks';
import { pasteInto } from './clipboard';
import { editableText, TextMap } from './text-map';

const BLOCK_KINDS = 'h1, h2, h3, h4, h5, h6, li, blockquote, pre';

async function focusEditor(host: Element, driver: FieldDriver): Promise<void> {
  if (matchesCss(host, '[aria-readonly=true], [contenteditable=false]')) throw readOnly();
  enter(host);
  await nextTask();
  if (!hasFocus(host) && host.isConnected) await clickForReal(driver, host);
  if (!hasFocus(host)) throw readOnly();
}

async function select(range: Range, driver: FieldDriver): Promise<void> {
  getSelection()?.setBaseAndExtent(range.startContainer, range.startOffset, range.endContainer, range.endOffset);
  document.dispatchEvent(new Event('selectionchange'));
  // Some editors learn of a selection only from a throttled `selectionchange`.
  await driver.settle();
}

/** An editor may draw its text anew, or put the caret back, as it gets the focus. So the selection is checked. */
export async function selectPassage(host: Element, passage: Passage, driver: FieldDriver): Promise<boolean> {
  await focusEditor(host, driver);
  const wanted = () => new TextMap(host).rangeOf(passage);
  const isSelected = () => {
    const selection = getSelection();
    const range = selection?.rangeCount ? selection.getRangeAt(0) : undefined;
    return (
      host.getRootNode() !== document || (hasFocus(host) && textBefore(host, range) === textBefore(host, wanted()))
    );
  };
  wanted().startContainer.parentElement?.scrollIntoView({ block: 'nearest', behavior: 'instant' });
  const once = () => select(wanted(), driver);
  return driver.tryInTurn([once, once], isSelected);
}

/** Two ranges with the same text before and in them are the same to a reader. */
function textBefore(host: Element, range: Range | undefined): string | undefined {
  if (!range || !host.contains(range.commonAncestorContainer)) return undefined;
  const before = new Range();
  before.setStart(host, 0);
  before.setEnd(range.startContainer, range.startOffset);
  return `${before.toString()}\0${range.toString()}`.replace(/[\u200b\ufeff]/g, '');
}

/**
 * An editor's own select-all also takes the kinds of its blocks, which a selection of their text would leave behind. The
 * key does not bubble, so a block editor around the field cannot take it to mean every block.
 */
export async function selectWhole(host: Element, driver: FieldDriver): Promise<void> {
  await focusEditor(host, driver);
  const range = new Range();
  range.selectNodeContents(host);
  const init = { key: 'a', code: 'KeyA', keyCode: 65, cancelable: true, metaKey: IS_MAC, ctrlKey: !IS_MAC };
  const isAlone = !matchesCss(host, 'p, h1, h2, h3, h4, h5, h6, li, pre, code') && editableText(host).trim() !== '';
  if (isAlone && !host.dispatchEvent(new KeyboardEvent('keydown', init))) return driver.settle();
  await select(range, driver);
  // Elsewhere the new text would go into the old heading or list. Backspace takes away the text, and then those.
  const hasBlockKinds = () => !matchesCss(host, 'ul, ol') && host.querySelector(BLOCK_KINDS) !== null;
  for (let before = '', count = 0; count < 4 && hasBlockKinds() && host.innerHTML !== before; count++) {
    before = host.innerHTML;
    await driver.keysTo(host).press('Backspace');
    await driver.settle();
  }
  if (hasBlockKinds() && !editableText(host) && document.execCommand('formatBlock', false, 'p')) await driver.settle();
}

const textOf = (hosts: Element[]) => hosts.map(editableText).join('\n');
const lettersOf = (text: string) => text.replace(/[^\p{L}\p{N}]/gu, '');

function without(formats: Format[], others: Format[]): Format[] {
  return [...new Set(formats)].filter((format) => !others.includes(format));
}

/** One change to rich text: takes its `ways` until the blocks hold what `compare` wants. */
async function change(
  hosts: Element[],
  ways: (() => unknown)[],
  compare: (text: string) => Likeness,
  driver: FieldDriver,
): Promise<Written & { blocks: Element[] }> {
  const watch = new BlockWatch(hosts);
  const before = textOf(hosts);
  // Another way starts from the text as it was, or it would add to what the first has done.
  const isUntouched = () =>
    [before, ''].includes(textOf(watch.written())) && hosts.every(({ isConnected }) => isConnected);
  await driver.tryInTurn(
    ways.map((way) => () => isUntouched() && way()),
    () => soon(driver, () => compare(textOf(watch.written())) !== 'lost'),
  );
  const blocks = watch.written();
  const likeness = compare(textOf(blocks));
  leave();
  const isDrawn = () => blocks.every(({ isConnected }) => isConnected);
  return {
    blocks,
    judge: () => (isDrawn() ? compare(textOf(blocks)) : likeness),
    read: () => textOf(blocks),
  };
}

function withLoss(written: Written, dropped: Format[], advice: string): Written {
  return { ...written, loss: dropped.length > 0 ? `formatting dropped: ${dropped.join(', ')}. ${advice}` : undefined };
}

/** `selectAll` selects all of `hosts`, and gives the element that then takes a paste. */
export async function setRichText(
  hosts: Element[],
  content: string | RichText,
  selectAll: () => Promise<Element>,
  driver: FieldDriver,
): Promise<Written> {
  const formatsBefore = formatsIn(hosts);
  const before = textOf(hosts);
  if (typeof content !== 'string') {
    const paste = async () => {
      pasteInto(await selectAll(), content);
      await driver.settle();
    };
    const compare = (text: string) => (lettersOf(text) === lettersOf(content.text) ? 'same' : 'lost');
    const written = await change(hosts, [paste], compare, driver);
    return withLoss(written, without(content.formats, formatsOfBlocks(written.blocks)), 'The editor did not take it');
  }

  const ways = [
    async () => content !== '' && pasteInto(await selectAll(), { text: content }),
    async () => content !== '' && driver.keysTo(await selectAll()).insertText(content),
    // In an empty block, Backspace would remove the block.
    async () => {
      const host = content === '' ? await selectAll() : undefined;
      return host !== undefined && editableText(host).trim() !== '' && driver.keysTo(host).press('Backspace');
    },
  ];
  const written = await change(hosts, ways, comparerFor(content, before), driver);
  return withLoss(written, without(formatsBefore, formatsIn(written.blocks)), 'replace and markdown keep it');
}

/** Text that is still as it was has not been reformatted, however close it comes. */
function comparerFor(wanted: string, before: string): (text: string) => Likeness {
  return (text) => {
    const likeness = compareProse(wanted, text);
    return likeness === 'reformatted' && text === before ? 'lost' : likeness;
  };
}

export async function replacePassage(
  host: Element,
  passage: Passage,
  value: string,
  driver: FieldDriver,
): Promise<Written> {
  const map = new TextMap(host);
  const formatsBefore = formatsIn([host]);
  const keys = driver.keysTo(host);
  const put = async (stretch: Passage, text: string) => {
    if (stretch.start === stretch.end && !text) return;
    if (!(await selectPassage(host, stretch, driver))) throw readOnly();
    // Typed text takes on the formatting around it. Only a paste makes new blocks of its lines.
    if (text.includes('\n')) pasteInto(host, { text });
    else await (text ? keys.insertText(text) : keys.press('Backspace'));
  };
  const { start, end } = passage;
  // What is typed at either end of a link falls outside it, so the new text goes in after the first old character.
  const within = start + (Array.from(map.text.slice(start, end))[0]?.length ?? 0);
  const inLink = async () => {
    await put({ start: within, end: within }, value);
    await put({ start: within + value.length, end: end + value.length }, '');
    await put({ start, end: within }, '');
  };
  const isInLink = /^.+$/.test(value) && within < end && liesInLink(map.rangeOf(passage), host);
  const compare = comparerFor(spliced(map.text, passage, value), map.text);
  const written = await change([host], [isInLink ? inLink : () => put(passage, value)], compare, driver);

  const formatsAfter = formatsIn(written.blocks);
  const count = (formats: Format[], format: Format) => formats.filter((each) => each === format).length;
  const fewer = [...new Set(formatsBefore)].filter((each) => count(formatsAfter, each) < count(formatsBefore, each));
  return withLoss(written, value ? fewer : [], 'It was on the text that was replaced');
}

function liesInLink({ commonAncestorContainer: node }: Range, host: Element): boolean {
  const link = (node instanceof Element ? node : node.parentElement)?.closest('a');
  return !!link && host.contains(link);
}
