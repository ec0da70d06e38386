// Input made by the content script, for when the debugger is refused or a real press would raise the window.
import { PillionError } from '#shared/protocol/errors';
import { homeOf } from '#shared/snapshot/marks';
import { isAttached, refusalReason, send } from '../../browser/debugger';
import type { Page } from '../../clients/page';
import { aim } from './aim';
import type { Input } from './input';

/** Lets an in-page click open a popup or a chooser, as a real one could. */
export async function grantGesture({ tab }: Page): Promise<void> {
  if (isAttached(tab.id))
    await send(tab.id, 'Runtime.evaluate', { expression: '0', userGesture: true }, { timeoutMs: 1000 }).catch(() => {});
}

export function noteDebuggerRefused({ call, tab }: Page): void {
  call.notes.add(`note: the debugger is refused here (${refusalReason(tab.id)}), so input was made in-page.`);
}

export function inPageInput(page: Page): Input {
  return {
    async hover({ node, point }) {
      await page.ask(node, 'hoverInPage', { node, at: (await aim(page, node, 'hover', point)).local });
    },
    async click({ node, point }, click) {
      const { local } = await aim(page, node, 'check', point);
      await grantGesture(page);
      await page.ask(node, 'clickInPage', { node, at: local, click });
    },
    async drag({ node, point }, stops) {
      if (stops.some((stop) => homeOf(stop.node).frameId !== homeOf(node).frameId)) {
        throw new PillionError(
          'unsupported',
          'A drag between frames needs real input, which is not available in this tab now. The person can drag it.',
        );
      }
      await page.ask(node, 'dragInPage', { node, at: (await aim(page, node, 'hover', point)).local, stops });
    },
    wheel: async () => false,
    press: (frameId, stroke, forText) => page.ask(frameId, 'pressInPage', { stroke, forText }),
    insert: (frameId, text) => page.ask(frameId, 'insertInPage', { text }),
  };
}
