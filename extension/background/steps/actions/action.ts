import { PillionError } from '#shared/protocol/errors';
import { homeOf, type NodeId } from '#shared/snapshot/marks';
import { quote } from '#shared/snapshot/notation';
import { parseTarget } from '#shared/targets/parse';
import type { Step } from '#shared/tools/acting';
import type { ClientTab } from '../../clients/client';
import { ownedState } from '../../clients/owner';
import type { Page } from '../../clients/page';
import { type Located, locate } from '../../targets/locate';
import { hoverIfPossible } from '../input/aim';
import { isEdit } from '../sequence';
import { expectRecheck } from '../set';

export interface ActionResult {
  /** The step is to be run again once the guard has been heard. */
  isPostponed?: boolean;
  /** A line for the outcome. */
  note?: string;
  /** What the step removed or overwrote beyond what was asked. */
  loss?: string;
  /** A line for an outcome in which nothing happened. */
  ifUnchanged?: string;
  /** The field or button worked on, and whether that fills or submits its form. */
  form?: { near: NodeId; insisted: boolean };
  dragged?: NodeId;
  /** What a `read` step saw, as plain text. */
  read?: string;
}

/** `readTokens` is this step's share of the reply. */
export type Action = (page: Page, step: Step, readTokens: number) => Promise<ActionResult>;

/** `set` leaves its field, as a person would. Keys that follow with no target are still meant for that field. */
export const focusOf = ownedState((_: ClientTab): { lastSet?: NodeId } => ({}));

interface Found extends Located {
  isPlainText: boolean;
  /** For plain text: a control with the same words that is not drawn. */
  hiddenTwin?: string;
}

/** For a step of several parts: what a `resume` would have left to do, if the step stopped now. */
export function noteRest({ call: { step } }: Page, rest: Step | undefined): void {
  if (step) step.rest = rest && { ...rest, allowSubmit: step.given.allowSubmit };
}

/** Locates a step's target, and puts it in the step's result. `end` is `to` for where a drag goes. */
export async function find(
  page: Page,
  step: Step,
  purpose: 'click' | 'set' | 'read',
  end: 'target' | 'to' = 'target',
): Promise<Found> {
  const reveal = (node: NodeId) => hoverIfPossible(page, node);
  const located = await locate(page, {
    target: step.target ?? '',
    in: step.in,
    purpose,
    timeoutMs: step.timeout || undefined,
    reveal,
  });
  const { node, label, partial } = located;
  const running = page.call.step;
  if (partial && running?.isExact)
    throw new PillionError(
      'not_found',
      `Nothing matches "${quote(step.target ?? '', 80)}" in full. Nearest: ${label}.`,
    );
  const isNamed = parseTarget(step.target ?? '').kind === 'text';
  const { locator, hiddenTwin } = await page.ask(node, 'beginStep', { node, isNamed, edits: isEdit(step) });
  if (running) running.result[end] = locator;
  if (isEdit(step)) expectRecheck(page, homeOf(node).frameId);
  return { ...located, isPlainText: locator.role === '' && !located.point, hiddenTwin };
}

export function partialNote({ partial, label }: Located): string | undefined {
  return partial ? `matched ${label}` : undefined;
}
