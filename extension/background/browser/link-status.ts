import { Emitter } from './emitter';

export interface LinkStatus {
  connected: boolean;
  problem?: string;
  /** The command that is likely to mend it. */
  fix?: 'install' | 'doctor';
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
