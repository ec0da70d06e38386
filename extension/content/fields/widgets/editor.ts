// Rich-text editors, block editors and code editors, and one part of a rich text.
import type { Wanted } from '#messages/fields';
import { PillionError } from '#shared/protocol/errors';
import type { RichText } from '#shared/values/formats';
import { isEditingHost } from '../../dom/field-kinds';
import { flatContains, matchesCss } from '../../dom/tree';
import { tellWorker } from '../../worker';
import { editingHostsIn } from '../editors/blocks';
import { CodeEditor, isCodeEditor } from '../editors/code';
import { loadedMarkdown } from '../editors/markdown-loaded';
import { replacePassage, selectPassage, selectWhole, setRichText } from '../editors/rich';
import { editableText, TextMap } from '../editors/text-map';
import { isSettable, lineage } from '../elements';
import { readOnly } from '../failures';
import { type FieldDriver, hasFocus } from '../field-driver';
import { oneValue, type Widget } from '../widget';

const plainText = (wanted: Wanted) => oneValue(wanted).replace(/\r\n?/g, '\n');

async function contentOf(wanted: Wanted): Promise<string | RichText> {
  if (!wanted.markdown?.trim()) return plainText(wanted);
  if (!loadedMarkdown.render) await tellWorker('loadMarkdown', {});
  if (!loadedMarkdown.render) throw new PillionError('unsupported', 'Markdown could not be loaded here. Give a value.');
  return loadedMarkdown.render(wanted.markdown);
}

export const codeEditor: Widget = {
  matches: isCodeEditor,
  read: editableText,
  write: ({ field, wanted, driver }) => new CodeEditor(field, driver).set(plainText(wanted)),
};

export const richEditor: Widget = {
  matches: isEditingHost,
  read: editableText,
  async write({ field, wanted, driver }) {
    const selectAll = () => selectWhole(field, driver).then(() => field);
    return setRichText([field], await contentOf(wanted), selectAll, driver);
  },
};

/** A paragraph, a cell or a phrase of a longer text. Setting it leaves the rest. */
export const partOfEditor: Widget = {
  matches: (field) => field instanceof HTMLElement && field.isContentEditable && !isSettable(field),
  read: editableText,
  async write({ field, wanted, driver }) {
    const host = lineage(field).find(isEditingHost) ?? document.body;
    const map = new TextMap(host);
    const passage = map.passageOf(field);
    const content = await contentOf(wanted);
    if (typeof content === 'string') return replacePassage(host, passage, content, driver);
    const whole = { ...content, text: map.text.slice(0, passage.start) + content.text + map.text.slice(passage.end) };
    const select = async () => {
      if (!(await selectPassage(host, passage, driver))) throw readOnly();
      return host;
    };
    return setRichText([host], whole, select, driver);
  },
};

/** All the blocks of a block editor, without its title. */
export const blockEditor: Widget = {
  matches: (field, { markdown }) => markdown !== undefined && !isSettable(field) && blocksIn(field).length > 1,
  read: (field) => blocksIn(field).map(editableText).join('\n'),
  async write({ field, wanted, driver }) {
    const blocks = blocksIn(field);
    const looks = new Set(blocks.flatMap(({ classList }) => [...classList]));
    const isLike = (other: Element) => !isTitle(other) && [...other.classList].some((name) => looks.has(name));
    if (editingHostsIn(document).some((other) => !flatContains(field, other) && isLike(other))) {
      throw new PillionError(
        'ambiguous',
        'That holds only some blocks of the editor. Nothing was changed. Set one block, or the whole editor.',
      );
    }
    return setRichText(blocks, await contentOf(wanted), () => emptyBlocks(field, driver), driver);
  },
};

function isTitle(host: Element): boolean {
  return /title/i.test(host.getAttribute('class') ?? '') && editingHostsIn(document)[0] === host;
}

function blocksIn(editor: Element): Element[] {
  return editingHostsIn(editor).filter((host) => !isTitle(host) && !isCodeEditor(host));
}

/** Empties the editor, and gives the block that is left. */
async function emptyBlocks(editor: Element, driver: FieldDriver): Promise<Element> {
  const filled = () => blocksIn(editor).filter((block) => editableText(block).trim());
  const keys = driver.keysTo(editor);
  for (let left = filled(); left[0]; ) {
    const start = left.find((block) => matchesCss(block, 'p')) ?? left[0];
    // Some editors know the current block only by where the pointer went down.
    driver.clickInPage(start);
    await selectWhole(start, driver);
    // Select-all widens each time: to the block, to the group around it, to all blocks. All of those are the target.
    for (let count = 0; count < 3 && hasFocus(start) && start.contains(getSelection()?.focusNode ?? null); count++) {
      await keys.press('Mod+a');
      await driver.settle();
    }
    await keys.press('Backspace');
    await driver.settle();
    if (filled().length >= left.length) break;
    left = filled();
  }
  const block = blocksIn(editor).find(hasFocus) ?? blocksIn(editor)[0];
  if (!block || filled().length > 0) {
    throw new PillionError(
      'rejected',
      'Select-all and Backspace did not empty the editor, so nothing was put in. Read it to see what is left.',
    );
  }
  await selectWhole(block, driver);
  return block;
}
