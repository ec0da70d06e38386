import type { FileInfo } from '#shared/protocol/files';
import type { Failure } from '#shared/protocol/errors';
import type { NodeId } from '#shared/snapshot/marks';

export interface Wanted {
  value?: string;
  values?: string[];
}

/** `note` tells how the page changed the value. `frame` is an iframe that holds the field, which is still to be set. */
export interface SetResult {
  note?: string;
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

export interface FieldsApi {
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

export type FieldsEvents = Record<never, never>;
