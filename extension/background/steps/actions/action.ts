import type { NodeId } from '#shared/snapshot/marks';
import type { Step } from '#shared/tools/acting';
import type { ClientTab } from '../../clients/client';
import type { Page } from '../../clients/page';
import { type Located, locate } from '../../targets/locate';
import { hoverIfPossible } from '../pointer';

export interface StepResult {
  /** A line for the outcome. */
  note?: string;
  /** The field or button worked on, and whether that fills or submits its form. */
  form?: { near: NodeId; insisted: boolean };
  dragged?: NodeId;
}

/** `readTokens` is this step's share of the reply. */
export type Action = (page: Page, step: Step, readTokens: number) => Promise<StepResult>;

/** `set` leaves its field, as a person would. Keys that follow with no target are still meant for that field. */
export const lastSet = new WeakMap<ClientTab, NodeId>();

export function find(page: Page, step: Step, purpose: 'click' | 'set' | 'read'): Promise<Located> {
  const reveal = (node: NodeId) => hoverIfPossible(page, node);
  return locate(page, {
    target: step.target ?? '',
    in: step.in,
    purpose,
    timeoutMs: step.timeout || undefined,
    reveal,
  });
}

export function partialNote({ partial, label }: Located): string | undefined {
  return partial ? `matched ${label}` : undefined;
}
