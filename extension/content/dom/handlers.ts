import type { Handlers } from '#messages/rpc';
import type { ViewApi } from '#messages/view';
import { hasCode } from '#shared/protocol/errors';
import type { NodeId } from '#shared/snapshot/marks';
import { changeLog } from '../model/change-log';
import { captureForWorker } from '../model/page-model';
import { expectListeners } from './clickable';
import { inOnePass } from './pass';
import { formProblems } from './problems';
import { elementOf } from './registry';

export const viewHandlers: Handlers<ViewApi> = {
  capture: captureForWorker,
  formProblems: ({ near }) =>
    inOnePass(() => (near && !stillThere(near) ? [] : formProblems(near ? elementOf(near) : undefined))),
  expectListeners() {
    const type = expectListeners();
    changeLog().restyleOn(type, window);
    return type;
  },
};

/** A form that has gone has no problems left. */
function stillThere(node: NodeId): boolean {
  try {
    return elementOf(node).isConnected;
  } catch (error) {
    if (hasCode(error, 'stale_ref')) return false;
    throw error;
  }
}
