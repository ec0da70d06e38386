import browser from 'webextension-polyfill';
import type { ContentApi } from '#messages/content';
import type { ParamsOf, ResultOf } from '#messages/rpc';
import { PillionError } from '#shared/protocol/errors';
import { homeOf, type NodeId } from '#shared/snapshot/marks';
import { quoteAddress } from '#shared/snapshot/notation';
import { sendToContent, Unscriptable } from '../browser/content-script';
import { unlessDialog } from '../browser/dialogs';
import type { OnProgress } from '../browser/frame-ports';
import { loadOf } from '../browser/loading';
import { abortable, within } from '../browser/time';
import type { Call } from './call';
import type { ClientTab } from './client';
import { secretsIdOf } from './frame-secrets';
import { type Frame, listFrames } from './frames';
import { Owner } from './owner';

export type { Frame };

/** A page that has been silent for this long is taken to be hung. */
const SILENCE_MS = 20_000;

export interface OpenRequest {
  page: Page;
  frameId: number;
  heardAt: number;
}

interface TabInfo {
  url: string;
  title: string;
  active: boolean;
  windowId: number;
  discarded: boolean;
  hasSize: boolean;
}

const openRequests = new Map<number, OpenRequest>();
// A content script may still be serving a request of an earlier worker.
let lastRequestId = Date.now();

/** The request on whose behalf a content script is asking for input or a timer. */
export function openRequest(requestId: number, tabId: number): OpenRequest {
  const request = openRequests.get(requestId);
  if (request?.page.tab.id !== tabId) throw new PillionError('timeout', 'The call has ended.');
  return request;
}

/** One operation: a call's turn in one tab. It ends with that turn, whether the call worked, failed or was cancelled. */
export class Page extends Owner {
  readonly call: Call;
  readonly tab: ClientTab;

  constructor(call: Call, tab: ClientTab) {
    super();
    this.call = call;
    this.tab = tab;
  }

  async info(): Promise<TabInfo> {
    const found = await browser.tabs.get(this.tab.id).catch(() => undefined);
    if (!found) throw new PillionError('no_tab', `${this.tab.name} has been closed. See the open ones with tabs.`);
    const { url = '', title = '', active, windowId = -1, discarded = false, width } = found;
    return {
      url,
      title,
      active,
      windowId,
      discarded,
      hasSize: width !== 0,
    };
  }

  /** The top frame first, and each frame after its parent. */
  async frames(): Promise<Frame[]> {
    const { id } = this.tab;
    const listing = unlessDialog(id, () => listFrames(id, (frameId) => this.ask(frameId, 'greetFrames', {})));
    const frames = await abortable(listing, this.call.signal);
    for (const frame of frames) {
      const address = frame.url.replace(/^blob:/, '');
      const own = /^https?:/.test(address) ? this.call.policy.blockReason(address) : undefined;
      frame.blocked = own ?? frames.find(({ frameId }) => frameId === frame.parentId)?.blocked;
    }
    if (frames[0]?.blocked) throw new PillionError('not_allowed', frames[0].blocked);
    return frames;
  }

  /** Asks the content script of a frame, or of the frame that a node is in. */
  async ask<Method extends keyof ContentApi>(
    where: number | NodeId,
    method: Method,
    params: ParamsOf<ContentApi[Method]>,
    onProgress?: OnProgress,
  ): Promise<ResultOf<ContentApi[Method]>> {
    const { call, tab } = this;
    call.signal.throwIfAborted();
    tab.released.throwIfAborted();
    const frameId = typeof where === 'number' ? where : homeOf(where).frameId;
    // A script can go to a blocked site with no request to stop, by the back-forward cache or a service worker.
    const { committedUrl } = loadOf(tab.id);
    const blocked = committedUrl?.startsWith('http') && call.policy.blockReason(committedUrl);
    if (blocked) throw new PillionError('not_allowed', blocked);
    const requestId = ++lastRequestId;
    const request: OpenRequest = { page: this, frameId, heardAt: Date.now() };
    const mayCommit = call.allowSubmit || call.policy.modeFor(committedUrl ?? '') === 'off';
    const hear: OnProgress = (events) => {
      request.heardAt = Math.max(request.heardAt, Date.now());
      if (openRequests.has(requestId)) onProgress?.(events);
    };
    openRequests.set(requestId, request);
    try {
      const answered = unlessDialog(tab.id, async () => ({
        result: await sendToContent(
          { method, params, requestId, mayCommit, secretsId: secretsIdOf(call), tabId: tab.id, frameId },
          hear,
        ),
      }));
      for (let left = SILENCE_MS; left > 0; left = Math.min(request.heardAt - Date.now(), 0) + SILENCE_MS) {
        const answer = await within(answered, left, call.signal);
        if (answer) return answer.result as ResultOf<ContentApi[Method]>;
      }
      throw new PillionError(
        'timeout',
        `${tab.name} has not answered for ${SILENCE_MS / 1000} s: it is busy or stuck, or a dialog from before is open. A step may have taken effect, so take a snapshot first; if it stays silent, close it with tabs and open its address anew.`,
      );
    } catch (error) {
      tab.released.throwIfAborted();
      throw (error instanceof Unscriptable && frameId === 0 && this.loadFailure()) || error;
    } finally {
      openRequests.delete(requestId);
    }
  }

  /** Why the tab shows no page, if it does not. */
  loadFailure(): PillionError | undefined {
    const { failure, crashed } = loadOf(this.tab.id);
    if (crashed)
      return new PillionError(
        'no_tab',
        `${this.tab.name} has crashed, and what was typed there is lost. Navigate to reload.`,
      );
    if (!failure) return undefined;
    const blocked = this.call.policy.blockReason(failure.url);
    if (blocked) return new PillionError('not_allowed', blocked);
    const what = `${this.tab.name} could not load ${quoteAddress(failure.url)}`;
    if (failure.error === 'net::ERR_INVALID_AUTH_CREDENTIALS') {
      return new PillionError(
        'not_allowed',
        `${what}: the browser is asking the person for a name and password. Ask them to sign in with ask_user in toolbox.`,
      );
    }
    if (failure.error === 'net::ERR_BLOCKED_BY_CLIENT' && this.call.policy.modeFor(failure.url) === 'read-only') {
      return new PillionError(
        'not_allowed',
        `${what}: writes are blocked in read-only mode, which only the person can change. Navigate back.`,
      );
    }
    return new PillionError(
      /TIMED_OUT/.test(failure.error) ? 'timeout' : 'not_found',
      `${what} (${failure.error}). Check the address, or navigate elsewhere.`,
    );
  }
}
