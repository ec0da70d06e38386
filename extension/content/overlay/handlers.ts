import type { OverlayApi } from '#messages/overlay';
import type { Handlers } from '#messages/rpc';

export const overlayHandlers: Handlers<OverlayApi> = {
  pointAt: () => {},
  clearOverlay: () => {},
  takeTouched: () => [],
  startPicking: () => {},
};
