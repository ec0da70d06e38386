import type { ContentRequest } from '#messages/rpc';
import { messageOf, PillionError } from '#shared/protocol/errors';
import contentScript from '../../content/main?script&iife';
import { deliver, type OnProgress } from './frame-ports';
import { loadOf } from './loading';
import { perTab } from './watched-tabs';

/** The document went away before it answered, so it may or may not have done what was asked. */
export class DocumentGone extends PillionError {
  constructor() {
    super('unknown_outcome', 'The page navigated in the middle of the step. Take a snapshot to see where it stands.');
  }
}

/** The browser does not let extensions into this document: an error page, its own page, or a PDF. */
export class Unscriptable extends PillionError {
  constructor(cause: string) {
    super('unsupported', `The browser does not let this page be read (${cause}). Navigate to a web page.`);
  }
}

async function inject(tabId: number, frameId: number): Promise<void> {
  try {
    // Without injectImmediately, a page that never finishes loading would never be read.
    await chrome.scripting.executeScript({
      target: { tabId, frameIds: [frameId] },
      files: [contentScript],
      injectImmediately: true,
    });
  } catch (error) {
    const cause = messageOf(error);
    throw /No frame|No tab|was removed|was closed/i.test(cause)
      ? new DocumentGone()
      : new Unscriptable(cause.split(/[."]/)[0]?.trim() ?? '');
  }
}

const injectionOf = perTab(() => ({ documents: 0, done: Promise.resolve() }));

/** A top document that has just come has no script, so it gets one without being asked first. It never fails. */
export function injectIntoNewDocument(tabId: number): Promise<void> {
  const injection = injectionOf(tabId);
  const { documents } = loadOf(tabId);
  if (injection.documents !== documents)
    Object.assign(injection, { documents, done: inject(tabId, 0).catch(() => {}) });
  return injection.done;
}

export async function sendToContent(request: ContentRequest, onProgress?: OnProgress): Promise<unknown> {
  if (request.frameId === 0) await injectIntoNewDocument(request.tabId);
  let answer = await deliver(request, onProgress);
  if (answer === 'unheard') {
    await inject(request.tabId, request.frameId);
    answer = await deliver(request, onProgress);
  }
  if (typeof answer === 'string') throw new DocumentGone();
  if ('failure' in answer) throw new PillionError(answer.failure.code, answer.failure.message);
  return answer.result ?? undefined;
}
