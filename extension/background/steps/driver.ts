// Serves the input, timers and secrets that a content script asks for while it serves a request.
import type { DriverOperation } from '#messages/act';
import { type Keystroke, keystrokesOf, parseChord } from '#shared/input/keys';
import { onContentEvent } from '../browser/content-events';
import { loadOf } from '../browser/loading';
import { sleep } from '../browser/time';
import { secretsOfSite } from '../clients/frame-secrets';
import { type OpenRequest, openRequest, type Page } from '../clients/page';
import { finishGuard } from '../guard/gate';
import { checkRunning } from '../person/turn';
import { withFrameInput } from './input/choose';
import { PLAIN_CLICK } from './input/input';
import { isWrite, ownRequests } from './own-requests';
import { settle } from './settle';
import { noteInput, watchOf } from './watch';

/** How long the news of a request that the page has just started may take to reach the worker. */
const NEWS_MS = 60;

async function hasEffect(page: Page, since = watchOf(page).stepStartedAt): Promise<boolean> {
  await sleep(NEWS_MS, page.call.signal);
  // A held write is an effect too. Either it goes now, or the step fails as held.
  if (await finishGuard(page)) return true;
  const { phase, phaseSince } = loadOf(page.tab.id);
  if (phase !== 'idle' && phaseSince >= since) return true;
  return ownRequests(page).some((request) => request.startedAt >= since && isWrite(request));
}

async function perform(request: OpenRequest, operation: DriverOperation): Promise<unknown> {
  const { page, frameId } = request;
  const press = (strokes: Keystroke[]) =>
    withFrameInput(request, async (input) => {
      for (const stroke of strokes) {
        await checkRunning(page.call);
        await input.press(frameId, stroke);
      }
    });
  switch (operation.op) {
    case 'click': {
      const { node, at: point, count = 1 } = operation;
      await checkRunning(page.call);
      return withFrameInput(request, (input) => input.click({ node, point }, { ...PLAIN_CLICK, count }));
    }
    case 'hover':
      return withFrameInput(request, (input) => input.hover(operation));
    case 'press':
      return press([parseChord(operation.chord)]);
    case 'type':
      return press(keystrokesOf(operation.text));
    case 'insert':
      return withFrameInput(request, (input) => input.insert(frameId, operation.text));
    case 'sleep':
      return sleep(operation.ms, page.call.signal);
    case 'settle':
      noteInput(page, 'began');
      noteInput(page, 'ended');
      await settle(page, 'call');
      return (await finishGuard(page)) && settle(page, 'call');
    case 'hasEffect':
      return hasEffect(page, operation.since);
  }
}

export function startDriver(): void {
  onContentEvent('secrets', ({ requestId }, { tabId, url }) =>
    secretsOfSite(openRequest(requestId, tabId).page.call.settings.secrets, url),
  );
  onContentEvent('drive', async ({ requestId, operation }, { tabId }) => {
    const request = openRequest(requestId, tabId);
    // Long typing is no sign of a hung page.
    request.heardAt = Number.POSITIVE_INFINITY;
    try {
      return (await perform(request, operation)) === true;
    } finally {
      request.heardAt = Date.now();
    }
  });
}
