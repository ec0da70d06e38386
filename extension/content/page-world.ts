// The content script's end of the channel to the hooks in the page's own world.
import { hear, type PageNotice, type PageWorldApi, post } from '#messages/page-world';
import type { ParamsOf, ResultOf } from '#messages/rpc';
import { tellWorker } from './worker';

let answer: unknown;

/** Gives nothing in a frame without the hooks, such as one that may run no script. */
export function askPageWorld<Method extends keyof PageWorldApi>(
  method: Method,
  params: ParamsOf<PageWorldApi[Method]>,
): ResultOf<PageWorldApi[Method]> | undefined {
  answer = undefined;
  post('ask', { method, params });
  return answer as ResultOf<PageWorldApi[Method]> | undefined;
}

export function onPageNotice(listener: (notice: PageNotice) => void, until?: AbortSignal): void {
  hear('notice', listener, until);
}

export function listenToPageWorld(): void {
  hear('answer', (value) => (answer = value));
  onPageNotice((notice) => void tellWorker('pageNotice', notice).catch(() => {}));
  askPageWorld('listen', {});
}
