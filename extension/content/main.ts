// Injected into a frame when an agent first works there.
import './dom/aliases';
import type { ContentApi } from '#messages/content';
import type { Answer, ContentRequest, Handlers, Numbered, PortMessage, RequestContext } from '#messages/rpc';
import { type Failure, toFailure } from '#shared/protocol/errors';
import { answerGreetings } from './act/frames';
import { actHandlers } from './act/handlers';
import { collectHandlers } from './collect/handlers';
import { documentHandlers } from './documents/handlers';
import { viewHandlers } from './dom/handlers';
import { extrasHandlers } from './extras/handlers';
import { fieldHandlers } from './fields/handlers';
import { guardHandlers } from './guard/handlers';
import { jobsHandlers } from './jobs/handlers';
import { listenForHookedWrites } from './guard/hooked-writes';
import { overlayHandlers } from './overlay/handlers';
import { watchPerson } from './overlay/person-input';
import { listenToPageWorld } from './page-world';
import { prepareForSteps } from './prepare';
import { readHandlers } from './read/handlers';
import { runnerHandlers } from './runner/handlers';
import { secretsFor, setFrameAddress } from './worker';

const TOO_LARGE: Failure = {
  code: 'too_large',
  message: 'The page gave more than the browser passes in one message. Narrow it with scope.',
};

const handlers: Handlers<ContentApi> = {
  ...actHandlers,
  ...runnerHandlers,
  ...viewHandlers,
  ...readHandlers,
  ...collectHandlers,
  ...documentHandlers,
  ...fieldHandlers,
  ...guardHandlers,
  ...jobsHandlers,
  ...overlayHandlers,
  ...extrasHandlers,
};

async function serve(request: ContentRequest, progress: RequestContext['progress']): Promise<Answer> {
  const { method, params, tabId, frameId, requestId, mayCommit = false } = request;
  setFrameAddress(tabId, frameId);
  watchPerson();
  // Listeners on the window do not survive `document.open()`.
  answerGreetings();
  if (method === 'capture') prepareForSteps();
  try {
    const handler = handlers[method as keyof ContentApi] as (params: unknown, context: RequestContext) => unknown;
    const secrets = await secretsFor(request);
    return { result: (await handler(params, { requestId, mayCommit, secrets, progress })) ?? null };
  } catch (error) {
    return { failure: toFailure(error) };
  }
}

function serveOn(port: chrome.runtime.Port): void {
  port.onMessage.addListener(({ id, body: request }: Numbered<ContentRequest>) => {
    const send = (body: PortMessage) => port.postMessage({ id, body } satisfies Numbered<PortMessage>);
    serve(request, (progress) => send({ progress }))
      .then(send)
      .catch(() => send({ failure: TOO_LARGE }))
      // The port has closed, so nobody is waiting.
      .catch(() => {});
  });
}

// Two requests may both find the frame without a script and inject one. A page can name an element, but not a symbol.
const STARTED = Symbol.for('pillion');

if (!(STARTED in globalThis)) {
  Object.assign(globalThis, { [STARTED]: true });
  chrome.runtime.onConnect.addListener(serveOn);
  listenToPageWorld();
  listenForHookedWrites();
}
