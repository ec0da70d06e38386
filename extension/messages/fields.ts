import type { FileInfo } from '#shared/protocol/files';
import type { Failure } from '#shared/protocol/errors';
import type { NodeId } from '#shared/snapshot/marks';

export interface Wanted {
  value?: string;
  values?: string[];
  markdown?: string;
  /** Given for a step that works on a part of the field's text, where `set` works on the whole. */
  edit?: Edit;
}

export interface Edit {
  action: 'replace' | 'select' | 'paste';
  find: string;
}

/** `note` tells how the page changed the value. `frame` is an iframe that holds the field, which is still to be set. */
export interface SetResult {
  note?: string;
  /** What was dropped or overwritten beyond what was asked for. */
  loss?: string;
  frame?: NodeId;
}

export interface LostField {
  node: NodeId;
  failure: Failure;
}

export interface SetRequest {
  /** Without it, the only field of the frame is meant. */
  node?: NodeId;
  wanted: Wanted;
  /** No field of this frame awaits a recheck, whatever a cancelled call left behind. */
  isFirst: boolean;
}

export interface CellQuery {
  /** A text that the row holds, or a node in it. */
  row: string | { node: NodeId };
  column: string;
  /** What a search for the column's name found. Unless that is a heading, no cell is meant. */
  heading?: NodeId;
  /** The table, or something beside it. */
  near?: NodeId;
}

/** Without a cell, `headings` lists the nearest that the frame's tables have. */
export type FoundCell = { node: NodeId; name: string; partial: boolean } | { headings: string };

export interface FieldsApi {
  /** Scrolls to the cell. Gives nothing if the frame has no table with headings. */
  findCell(params: CellQuery): FoundCell | undefined;
  setField(params: SetRequest): SetResult;
  /** Reads again each field set since the last time. */
  recheckFields(params: Record<string, never>): LostField[];
  /** Makes room for these files, dropping any staged before. */
  stageFiles(params: { files: FileInfo[] }): void;
  /** Adds base64 `data` to the end of a staged file. */
  stageChunk(params: { index: number; data: string }): void;
  /** Hands the staged files to the page. `chooserEvent` names the event by which a trapped chooser asks for them. */
  giveFiles(params: { node: NodeId; chooserEvent: string }): SetResult;
}

export interface FieldsEvents {
  /** Has the Markdown library injected into the frame. */
  loadMarkdown(params: Record<string, never>): void;
}
