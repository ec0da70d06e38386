import type { NodeId } from '#shared/snapshot/marks';
import { parseTarget } from '#shared/targets/parse';
import type { Step } from '#shared/tools/acting';
import type { ClientTab } from '../../clients/client';
import type { Page } from '../../clients/page';
import { type Located, locate } from '../../targets/locate';
import { hoverIfPossible } from '../pointer';

export interface ActionResult {
  /** A line for the outcome. */
  note?: string;
  /** The field or button worked on, and whether that fills or submits its form. */
  form?: { near: NodeId; insisted: boolean };
  dragged?: NodeId;
  /** What a `read` step saw, as plain text. */
  read?: string;
}

/** `readTokens` is this step's share of the reply. */
export type Action = (page: Page, step: Step, readTokens: number) => Promise<ActionResult>;

/** `set` leaves its field, as a person would. Keys that follow with no target are still meant for that field. */
export const lastSet = new WeakMap<ClientTab, NodeId>();

/** Locates a step's target, and puts it in the step's result. `end` is `to` for where a drag goes. */
export async function find(
  page: Page,
  step: Step,
  purpose: 'click' | 'set' | 'read',
  end: 'target' | 'to' = 'target',
): Promise<Located> {
  const reveal = (node: NodeId) => hoverIfPossible(page, node);
  const located = await locate(page, {
    target: step.target ?? '',
    in: step.in,
    purpose,
    timeoutMs: step.timeout || undefined,
    reveal,
  });
  const { node } = located;
  const result = page.call.step?.result;
  const isNamed = parseTarget(step.target ?? '').kind === 'text';
  if (result) result[end] = await page.ask(node, 'locator', { node, isNamed });
  return located;
}

export function partialNote({ partial, label }: Located): string | undefined {
  return partial ? `matched ${label}` : undefined;
}
