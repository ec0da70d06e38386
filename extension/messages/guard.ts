import type { NodeId } from '#shared/snapshot/marks';

export type Intent =
  | { kind: 'click'; node: NodeId; partial: boolean; button?: 'left' | 'right'; count?: number }
  | { kind: 'press'; chord: string; node?: NodeId }
  | { kind: 'type'; text: string; node?: NodeId }
  | { kind: 'set'; node: NodeId; partial: boolean; value?: string; values?: string[]; files?: string[] }
  | { kind: 'drag'; node: NodeId; to: NodeId }
  | { kind: 'accept'; dialog: { type: string; message: string } }
  | { kind: 'navigate'; url: string }
  | { kind: 'history'; move: 'back' | 'forward' | 'reload' }
  | { kind: 'declared'; action: string };

export interface GuardApi {
  frameOrigin(params: object): string;
}

export interface GuardEvents {
  submitStopped(params: object): void;
}
