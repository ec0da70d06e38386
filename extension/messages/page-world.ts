// The one channel to the hooks in a page's own world. It is made of DOM events, which the page can see and forge, so
// whatever comes out of it is page text, and no secret goes in.

/** What the hooks can be asked. Each answer is given at once. */
export interface PageWorldApi {
  isPresent(params: object): boolean;
  /** A content script has begun to listen. Notices that waited for one are sent now. */
  listen(params: object): void;
  beginCall(params: object): void;
  endCall(params: object): void;
  /** Whether a short timer that an input started, such as a debounce, is still to fire. */
  hasPendingTimers(params: object): boolean;
  /** If a timer that goes back to a call has just fired, when the first of its chain was set. */
  timerOrigin(params: { at: number }): number | undefined;
  /** How many requests and socket messages the frame's scripts have started during calls, and how many were writes. */
  requestCounts(params: object): { started: number; writes: number };
  /** Until the window gets `${chooserEvent}-end`, a file input that would open a chooser is handed over instead. */
  catchChooser(params: { chooserEvent: string }): void;
  handOverEditorText(params: { selector: string; eventName: string }): void;
  /** Has `fetch`, `XMLHttpRequest` and beacons keep their writes back too, for a minute. */
  hookRequests(params: object): void;
  /** Says whether the write could still go. */
  settleWrite(params: { id: number; fate: WriteFate }): boolean;
  /** Puts back what was replaced. */
  leave(params: object): void;
}

export type BrowserPrompt =
  | 'location'
  | 'notifications'
  | 'camera'
  | 'screen'
  | 'clipboard'
  | 'passkey'
  | 'device'
  | 'file'
  | 'payment'
  | 'share';

/** A write that a hook has seen. One with an `id` is kept back until it is settled. */
export interface HookedWrite {
  id?: number;
  method: string;
  url: string;
  body: string;
  isNavigation?: boolean;
}

export type WriteFate = 'send' | 'hold' | 'fail';

/** What the hooks tell of by themselves. */
export type PageNotice =
  { kind: 'prompt'; prompt: BrowserPrompt; isOpen: boolean } | { kind: 'print' } | { kind: 'copied'; text: string };

/** Every world sees `performance`, and its listeners outlast `document.open()`, as the window's do not. */
const carrier = performance;

export const PAGE_WORLD_EVENTS = {
  ask: 'page-world-ask',
  answer: 'page-world-answer',
  notice: 'page-world-notice',
  write: 'page-world-write',
};

// Taken now, since a page may replace them later.
const { parse, stringify } = JSON;
const Message = CustomEvent;

/** Objects do not cross between worlds, but text does. Says whether anything heard it. */
export function post(event: keyof typeof PAGE_WORLD_EVENTS, value: unknown): boolean {
  const detail = stringify({ value });
  return !carrier.dispatchEvent(new Message(PAGE_WORLD_EVENTS[event], { detail, cancelable: true }));
}

export function hear<Value>(
  event: keyof typeof PAGE_WORLD_EVENTS,
  listener: (value: Value) => void,
  signal?: AbortSignal,
): void {
  const receive = (message: Event) => {
    message.preventDefault();
    listener(parse((message as CustomEvent<string>).detail).value);
  };
  carrier.addEventListener(PAGE_WORLD_EVENTS[event], receive, { signal });
}

export interface PageWorldEvents {
  pageNotice(params: PageNotice): void;
}
