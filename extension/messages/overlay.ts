import type { NodeId } from '#shared/snapshot/marks';

export interface OverlayApi {
  /** Moves the cursor to the element, and outlines and captions it for a moment. */
  pointAt(params: { node: NodeId; verb: string }): void;
  clearOverlay(params: object): void;
  watchPerson(params: object): void;
  /** What the person clicked and typed in since this was last asked, in the notation. */
  takeTouched(params: object): string[];
  /** A commit has been let go, so later changes count from what the fields hold now. */
  noteFieldsSent(params: object): void;
  /** Turns the person's next click into a `picked` event, which the page does not see. */
  startPicking(params: object): void;
}

export interface OverlayEvents {
  /** A trusted press of a key or button, at a time as `Date.now()` counts. The agent's real input is trusted too. */
  pressed(params: { at: number; mayCommit: boolean }): 'person' | 'agent' | 'unwatched';
  /** Whether a question still waits for the person to point in this tab. A yes comes only after a long wait. */
  stillPicking(params: object): boolean;
  picked(params: { label: string }): void;
}
