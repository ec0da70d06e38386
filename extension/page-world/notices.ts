import { type PageNotice, post } from '#messages/page-world';

const MOST_WAITING = 20;

const waiting: PageNotice[] = [];

/** Tells the content script, and through it the worker. A notice from before the content script came waits for it. */
export function notify(notice: PageNotice): void {
  if (!post('notice', notice) && waiting.length < MOST_WAITING) waiting.push(notice);
}

export function sendWaitingNotices(): void {
  for (const notice of waiting.splice(0)) notify(notice);
}
