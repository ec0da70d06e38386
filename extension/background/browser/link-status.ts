import { Emitter } from './emitter';

export interface LinkStatus {
  connected: boolean;
  /** What is wrong, with its fix. */
  problem?: string;
}

let status: LinkStatus = { connected: false };

export const linkStatusChanged = new Emitter();

export function linkStatus(): LinkStatus {
  return status;
}

export function setLinkStatus(next: LinkStatus): void {
  status = next;
  linkStatusChanged.emit();
}
