// Injected into a frame when an agent first works there.
import type { ContentApi } from '#messages/content';
import type { Answer, ContentRequest, Handlers, Numbered, RequestContext } from '#messages/rpc';
import { prepareTerms } from '#shared/policy/lexicon';
import { type Failure, toFailure } from '#shared/protocol/errors';
import { answerGreetings } from './act/frames';
import { actHandlers } from './act/handlers';
import { viewHandlers } from './dom/handlers';
import { extrasHandlers } from './extras/handlers';
import { fieldHandlers } from './fields/handlers';
import { guardHandlers } from './guard/handlers';
import { overlayHandlers } from './overlay/handlers';
import { watchPerson } from './overlay/person-input';
import { listenToPageWorld } from './page-world';
import { readHandlers } from './read/handlers';
import { setFrameAddress } from './worker';

const TOO_LARGE: Failure = {
  code: 'too_large',
  message: 'The page gave more than the browser passes in one message. Narrow it with scope.',
};

const handlers: Handlers<ContentApi> = {
  ...actHandlers,
  ...viewHandlers,
  ...readHandlers,
  ...fieldHandlers,
  ...guardHandlers,
  ...overlayHandlers,
  ...extrasHandlers,
};

async function serve({ method, params, tabId, frameId, ...context }: ContentRequest): Promise<Answer> {
  setFrameAddress(tabId, frameId);
  watchPerson();
  // Listeners on the window do not survive `document.open()`.
  answerGreetings();
  try {
    const handler = handlers[method as keyof ContentApi] as (params: unknown, context: RequestContext) => unknown;
    return { result: (await handler(params, context)) ?? null };
  } catch (error) {
    return { failure: toFailure(error) };
  }
}

function serveOn(port: chrome.runtime.Port): void {
  port.onMessage.addListener(({ id, body: request }: Numbered<ContentRequest>) => {
    const send = (body: Answer) => port.postMessage({ id, body } satisfies Numbered<Answer>);
    serve(request)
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
  if (window === top) requestIdleCallback(prepareTerms);
}
