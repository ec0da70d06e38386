// Serves the input and timers that a content script asks for while it sets a field.
import type { DriverOperation } from '#messages/act';
import { keystrokesOf, parseChord } from '#shared/input/keys';
import { onContentEvent } from '../browser/content-events';
import { sleep } from '../browser/time';
import { openRequest, type Page } from '../clients/page';
import { insertText, pressKeys } from './keyboard';
import { clickNode, hoverNode, PLAIN_CLICK } from './pointer';
import { settle } from './settle';
import { acting } from './watch';

function perform(page: Page, frameId: number, operation: DriverOperation): Promise<void> {
  switch (operation.op) {
    case 'click':
      return acting(page, frameId, () => clickNode(page, operation.node, PLAIN_CLICK, operation.at));
    case 'hover':
      return acting(page, frameId, () => hoverNode(page, operation.node));
    case 'press':
      return acting(page, frameId, () => pressKeys(page, frameId, [parseChord(operation.chord)]));
    case 'type':
      return acting(page, frameId, () => pressKeys(page, frameId, keystrokesOf(operation.text)));
    case 'insert':
      return acting(page, frameId, () => insertText(page, frameId, operation.text));
    case 'sleep':
      return sleep(operation.ms, page.call.signal);
    case 'settle':
      return acting(page, frameId, async () => {}).then(() => settle(page, 'call'));
  }
}

export function startDriver(): void {
  onContentEvent('drive', async ({ requestId, operation }, { tabId, frameId }) => {
    const request = openRequest(requestId, tabId);
    // Long typing is no sign of a hung page.
    request.heardAt = Number.POSITIVE_INFINITY;
    try {
      await perform(request.page, frameId, operation);
    } finally {
      request.heardAt = Date.now();
    }
  });
}
