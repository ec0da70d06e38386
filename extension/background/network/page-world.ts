// Puts the hooks of extension/page-world into an agent's tabs, and carries the worker's messages to and from them.
import { PAGE_WORLD_EVENTS, type PageNotice, type PageWorldApi } from '#messages/page-world';
import type { ParamsOf } from '#messages/rpc';
import bundle from '../../page-world/main?script&iife';
import { onContentEvent } from '../browser/content-events';
import { isAttached } from '../browser/debugger';
import { Emitter } from '../browser/emitter';
import { within } from '../browser/time';
import { watchedTabs, watchedTabsChanged } from '../browser/watched-tabs';
import { setUpEachSession } from './sessions';
import { setStartupScript } from './startup-script';

/** A hung frame must not hold up the call. */
const FRAME_MS = 3000;

interface FrameAddress {
  tabId: number;
  frameId: number;
}

export const pageNotices = new Emitter<FrameAddress & { notice: PageNotice }>();

export function startPageWorld(): void {
  const source = fetch(chrome.runtime.getURL(bundle)).then((response) => response.text());
  setUpEachSession(async (session) => {
    if (!session.isServiceWorker) await setStartupScript(session, 'page-world', await source, { runsAtOnce: true });
  });
  onContentEvent('pageNotice', (notice, sender) => pageNotices.emit({ ...sender, notice }));
  let before: number[] = [];
  watchedTabsChanged.on(() => {
    const now = watchedTabs();
    for (const tabId of before) if (!now.includes(tabId)) void dispatch({ tabId, allFrames: true }, 'leave', {});
    before = now;
  });
}

/** Says whether the hooks were there to hear it. */
async function dispatch(target: chrome.scripting.InjectionTarget, method: string, params: unknown): Promise<boolean> {
  const asking = chrome.scripting.executeScript({
    target,
    injectImmediately: true,
    func: (type, detail) => !performance.dispatchEvent(new CustomEvent(type, { detail, cancelable: true })),
    args: [PAGE_WORLD_EVENTS.ask, JSON.stringify({ value: { method, params } })],
  });
  const frames = await within(asking, FRAME_MS).catch(() => undefined);
  return frames?.[0]?.result === true;
}

async function inject({ tabId, frameId }: FrameAddress): Promise<void> {
  const target = { tabId, frameIds: [frameId] };
  const injecting = chrome.scripting.executeScript({ target, world: 'MAIN', injectImmediately: true, files: [bundle] });
  await within(injecting, FRAME_MS).catch(() => {});
}

/** With the debugger attached, every frame has the hooks already. It never fails. */
export async function ensurePageWorld(frame: FrameAddress): Promise<void> {
  if (!isAttached(frame.tabId)) await inject(frame);
}

/** It never fails: a frame that takes no hooks just does not react. */
export async function tellPageWorld<Method extends keyof PageWorldApi>(
  frame: FrameAddress,
  method: Method,
  params: ParamsOf<PageWorldApi[Method]>,
): Promise<void> {
  await ensurePageWorld(frame);
  await dispatch({ tabId: frame.tabId, frameIds: [frame.frameId] }, method, params);
}
