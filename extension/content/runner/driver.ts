// The only maker of a Driver, so that no adapter can click or press a key without the guard.
import type { DriverOperation } from '#messages/act';
import type { RequestContext } from '#messages/rpc';
import { parseChord } from '#shared/input/keys';
import { type Driver, timersFor } from '../act/driver';
import { clickInPage } from '../act/synthetic';
import { fireKey } from '../act/synthetic-keys';
import { nodeIdOf } from '../dom/registry';
import { vetoAdapterInput } from '../guard/run';
import { tellWorker } from '../worker';

export function driverFor(context: RequestContext): Driver {
  const { requestId, mayCommit } = context;
  const veto: typeof vetoAdapterInput = mayCommit ? () => {} : vetoAdapterInput;
  const drive = async (operation: DriverOperation) => {
    await tellWorker('drive', { requestId, operation });
  };

  return {
    async click(element, options) {
      veto({ kind: 'click', element });
      await drive({ op: 'click', node: nodeIdOf(element), ...options });
    },
    clickInPage(element, at) {
      // The focus that came before the click may have been enough to replace it.
      if (!element.isConnected) return;
      veto({ kind: 'click', element });
      clickInPage(element, at);
    },
    hover: (element) => drive({ op: 'hover', node: nodeIdOf(element) }),
    async press(chord) {
      veto({ kind: 'press', chord });
      await drive({ op: 'press', chord });
    },
    // It has no default action, so only the page's script can act on it, and the guard sees what that sends.
    keyInPage: (element, chord) => !fireKey(() => element, parseChord(chord)),
    async typeText(text) {
      if (/[\r\n]/.test(text)) veto({ kind: 'press', chord: 'Enter' });
      await drive({ op: 'type', text });
    },
    hasEffect: (since) => tellWorker('drive', { requestId, operation: { op: 'hasEffect', since } }),
    insertText: (text) => drive({ op: 'insert', text }),
    settle: () => drive({ op: 'settle' }),
    ...timersFor(context),
  };
}
