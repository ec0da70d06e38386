import type { TakenStep } from '#shared/protocol/flows';
import type { Locator } from '#shared/protocol/results';
import type { Reaction } from '#shared/protocol/rows';
import type { NodeId } from '#shared/snapshot/marks';

export interface JobsApi {
  /** Starts to note which messages the page shows anew. Gives the texts that it has now. */
  watchMessages(params: object): string[];
  /** `before`: what `watchMessages` gave, perhaps in the frame's last document. `entered`: the row's values. */
  readReaction(params: { before: string[]; entered: string[] }): Reaction;
  locatorFor(params: { node: NodeId }): Locator;
  startRecorder(params: object): void;
  stopRecorder(params: object): void;
}

export interface JobsEvents {
  /** Gives whether the tab is still being recorded. */
  recorded(params: TakenStep): boolean;
}
