import type { ReadApi, TextFormat } from '#messages/read';
import type { Handlers } from '#messages/rpc';
import { containerIdOf, elementOf } from '../dom/registry';
import { capture } from './capture';
import { copyFromEditor, soleEditorIn } from './editors';
import { renderHtml } from './html';
import { renderMainContent } from './main-content';
import { renderMarkdown } from './markdown';
import type { Part } from './parts';
import { nodesOf, tableNodesOf, topOf } from './scope';
import { controlBoxes, measureScreen, showForPicture } from './screen';
import { tablesOf } from './tables';
import { renderText } from './text';
import { privateTexts } from './values';
import { showSensitive, hideSensitive } from './hide-sensitive';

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
    const { root, ...remarks } = capture(nodesOf(top), privateTexts(secrets));
    if (!mainOnly) return { ...remarks, text: RENDERERS[format](root) };
    const { text, wordsLeftOut: words } = renderMainContent(root);
    return { ...remarks, text, outside: words > 0 ? { words, node: containerIdOf(top) } : undefined };
  },
  readTables({ node }, { secrets }) {
    const { root, ...remarks } = capture(tableNodesOf(topOf(node)), privateTexts(secrets));
    return { ...remarks, tables: tablesOf(root) };
  },
  measureScreen,
  showForPicture: ({ node }) => showForPicture(elementOf(node)),
  hideSensitive: (_, { secrets }) => hideSensitive(privateTexts(secrets)),
  showSensitive: (_, { secrets }) => showSensitive(privateTexts(secrets)),
  controlBoxes: ({ area }) => controlBoxes(area),
};
