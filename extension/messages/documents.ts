import type { NodeId } from '#shared/snapshot/marks';

/** What a frame that shows a PDF says of itself, since its viewer is closed to scripts. */
export const PDF_NOTE = 'a PDF document; read gives its text, and saves it with saveTo';

/** A PDF in a tab crosses the link in one message, as base64. */
export const LARGEST_TAB_PDF_MIB = 40;

export interface DocumentsApi {
  /** The address that an `embed` element shows. It has no window by which to find its frame. */
  embeddedAddress(params: { node: NodeId }): string | undefined;
  /** The frame's own file as base64, or nothing if it cannot be had. */
  fetchOwnFile(params: { cacheOnly: boolean }): string | undefined;
}
