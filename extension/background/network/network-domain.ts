import { type Session, sendTo } from './sessions';

/** The Network domain has been blamed for stalling streams, so it stays off until a tool needs it, with small buffers. */
export function enableNetwork(session: Session): Promise<void> {
  return sendTo(session, 'Network.enable', { maxTotalBufferSize: 10_000_000, maxResourceBufferSize: 2_000_000 });
}
