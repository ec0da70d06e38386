import type { ReadApi, TextFormat } from '#messages/read';
import type { Handlers } from '#messages/rpc';
import type { NodeId } from '#shared/snapshot/marks';
import { containerIdOf, elementOf } from '../dom/registry';
import { flatClosest } from '../dom/tree';
import { type Capture, capture } from './capture';
import { copyFromEditor, isEditor, soleEditorIn } from './editors';
import { renderHtml } from './html';
import { renderMainContent } from './main-content';
import { renderMarkdown } from './markdown';
import type { Part } from './parts';
import { controlBoxes, measureScreen, showForPicture } from './screen';
import { tablesOf } from './tables';
import { renderText } from './text';
import { unveilSensitive, veilSensitive } from './veil';

const RENDERERS: Record<TextFormat, (root: Part) => string> = {
  markdown: renderMarkdown,
  text: renderText,
  html: (root) => renderHtml(root, false),
  styled_html: (root) => renderHtml(root, true),
};

export const readHandlers: Handlers<ReadApi> = {
  readText({ format, node, mainOnly, editorsAsked }, { secrets }) {
    const top = topOf(node);
    const editor = node && editorsAsked ? soleEditorIn(top) : undefined;
    if (editor) copyFromEditor(editor);
    const captured = capture(top, secrets);
    if (!mainOnly) return { ...remarksOn(captured), text: RENDERERS[format](captured.root) };
    const { text, wordsLeftOut: words } = renderMainContent(captured.root);
    return { ...remarksOn(captured), text, outside: words > 0 ? { words, node: containerIdOf(top) } : undefined };
  },
  readTables({ node }, { secrets }) {
    const top = topOf(node);
    const holdsTable = top.querySelector(TABLE) !== null;
    // The ref of a cell, a row or a fold of rows stands for its table.
    const captured = capture(holdsTable ? top : (flatClosest(top, TABLE) ?? top), secrets);
    return { ...remarksOn(captured), tables: tablesOf(captured.root) };
  },
  measureScreen,
  showForPicture: ({ node }) => showForPicture(elementOf(node)),
  veilSensitive: (_, { secrets }) => veilSensitive(secrets),
  unveilSensitive: (_, { secrets }) => unveilSensitive(secrets),
  controlBoxes: ({ area }) => controlBoxes(area),
};

const TABLE = 'table, [role=table], [role=grid], [role=treegrid]';

/** The ref of an editor is that of its input, which holds little or none of its text. */
function topOf(node: NodeId | undefined): Element {
  if (!node) return document.body ?? document.documentElement;
  const element = elementOf(node);
  return flatClosest(element, isEditor) ?? element;
}

function remarksOn({ collapsed, canvases, partlyDrawn, editors, inexactEditors, stoppedAfter }: Capture) {
  const counted = (count: number, thing: string, advice: string) =>
    count > 0 && `not read: ${count} ${thing}${count === 1 ? '' : 's'}; ${advice}`;
  const notes = [
    stoppedAfter !== undefined && `not read: all after the first ${stoppedAfter} elements, for lack of time; use scope`,
    counted(collapsed, 'collapsed part', 'open to read'),
    counted(canvases, 'canvas drawing', 'use screenshot'),
    partlyDrawn > 0 && 'not read: rows that a list has not drawn yet; scroll it and read again',
    inexactEditors > 0 &&
      'not read: any lines that a code editor has not drawn; give the editor as scope, or scroll it',
  ];
  return { notes: notes.filter((note) => note !== false), hasEditors: editors > 0 };
}
