import type { OverlayApi } from '#messages/overlay';
import type { Handlers } from '#messages/rpc';
import { elementOf } from '../dom/registry';
import { standIn } from '../dom/roles';
import { noteFieldsSent } from '../guard/field-history';
import { captionFor, clearOverlay, pointAt } from './cursor';
import { takeTouched, watchPerson } from './person-input';
import { pickUntilAnswered } from './picking';

export const overlayHandlers: Handlers<OverlayApi> = {
  pointAt: ({ node, verb }, { secrets }) =>
    pointAt(standIn(elementOf(node)), captionFor(elementOf(node), verb, secrets)),
  clearOverlay,
  watchPerson,
  takeTouched,
  noteFieldsSent,
  startPicking: () => void pickUntilAnswered(),
};
