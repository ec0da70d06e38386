import type { NodeId } from '#shared/snapshot/marks';
import type { ClientTab } from '../clients/client';
import type { Page } from '../clients/page';

export function showTarget(_page: Page, _node: NodeId, _caption: string): void {}

export function decorateTab(_tab: ClientTab): void {}

export function withOverlayHidden<T>(_page: Page, run: () => Promise<T>): Promise<T> {
  return run();
}
