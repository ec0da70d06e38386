import type { OverlayApi } from '#messages/overlay';
import type { Handlers } from '#messages/rpc';
import { elementOf } from '../dom/registry';
import { standIn } from '../dom/roles';
import { clearOverlay, pointAt } from './cursor';
import { takeTouched, watchPerson } from './person-input';
import { pickUntilAnswered } from './picking';

export const overlayHandlers: Handlers<OverlayApi> = {
  pointAt: ({ node, caption }) => pointAt(standIn(elementOf(node)), caption),
  clearOverlay,
  watchPerson,
  takeTouched,
  startPicking: () => void pickUntilAnswered(),
};
