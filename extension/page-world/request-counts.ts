// Lets a content script know at once that its input has started a request. The worker hears of one only later.
import { hook } from './hook';

const counts = { started: 0, writes: 0 };

function count(method: unknown): void {
  counts.started++;
  if (typeof method === 'string' && !/^(GET|HEAD|OPTIONS)$/i.test(method)) counts.writes++;
}

export function countRequests(until: AbortSignal): void {
  const counting = (methodOf: (args: unknown[]) => unknown) => (proceed: () => unknown, args: unknown[]) => {
    count(methodOf(args));
    return proceed();
  };
  const ofFetch = counting(([input, init]) => Object(init).method ?? Object(input).method);
  const ofOpen = counting(([method]) => method);
  const asWrite = counting(() => 'POST');
  hook(window, 'fetch', ofFetch, until);
  hook(XMLHttpRequest.prototype, 'open', ofOpen, until);
  hook(Navigator.prototype, 'sendBeacon', asWrite, until);
  hook(WebSocket.prototype, 'send', asWrite, until);
}

export function requestCounts(): { started: number; writes: number } {
  return counts;
}
