import type { NodeId } from '#shared/snapshot/marks';

export type TextFormat = 'markdown' | 'text' | 'html' | 'styled_html';

interface Reading {
  /** What could not be read, a line each. */
  notes: string[];
  /** Code editors draw only some of their lines. Once they have been asked for the rest, a new reading has it. */
  hasEditors: boolean;
}

interface TextReading extends Reading {
  /** A frame's place is held by the mark of its element. */
  text: string;
  /** How many words were left out as not the main content, and the element that holds them. */
  outside?: { words: number; node: NodeId };
}

export interface Table {
  caption?: string;
  columns?: string[];
  /** When the page says that it has more rows than it draws. */
  totalRows?: number;
  totalColumns?: number;
  rows: string[][];
}

export interface TableReading extends Reading {
  tables: (Table | { frame: NodeId })[];
}

export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** In CSS pixels. */
export interface Screen {
  /** The part of the viewport on show, which a pinch zoom makes smaller. */
  visible: Rect;
  /** The whole document, measured from the viewport's corner. */
  document: Rect;
  scrollX: number;
  scrollY: number;
  /** Device pixels for one CSS pixel. */
  pixelRatio: number;
  /** The same without any pinch zoom. */
  deviceRatio: number;
  /** An element that scrolls in the document's stead. */
  scroller?: NodeId;
}

export interface ControlBox {
  node: NodeId;
  label: string;
  box: Rect;
}

export interface ReadApi {
  /** `mainOnly` keeps the article, or failing that the main content. */
  readText(params: { format: TextFormat; node?: NodeId; mainOnly: boolean; editorsAsked: boolean }): TextReading;
  readTables(params: { node?: NodeId }): TableReading;
  measureScreen(params: object): Screen;
  showForPicture(params: { node: NodeId }): void;
  /** Makes sensitive fields invisible until `showSensitive`. Both give the boxes of those and of any secret text. */
  hideSensitive(params: object): Rect[];
  showSensitive(params: object): Rect[];
  /** The controls that can be seen in `area` of this frame's viewport. */
  controlBoxes(params: { area: Rect }): ControlBox[];
}

/** CodeMirror 6 and 5, Monaco and Ace. */
export const EDITOR_SELECTOR = '.cm-editor, .CodeMirror, .monaco-editor[data-uri], .ace_editor';
export const EDITOR_TEXT_EVENT = 'editor-text';
