import { within } from '../browser/time';
import type { Page } from '../clients/page';

const HOOK_MS = 1000;

/**
 * Runs in the page's own world, so it can use nothing from outside its body. Before a script sends something in answer
 * to an input, it asks the trap by an event, and keeps back what the trap refuses. It leaves a minute after the last step.
 */
function hookSending(channel: string): void {
  const LIFE_MS = 60_000;
  const BODY_LENGTH = 2000;
  const REACTIONS = /^(click|dblclick|(mouse|pointer)(down|up)|input|change|keydown|keypress|keyup|submit)$/;
  type Hooked = (...args: unknown[]) => unknown;
  const page = globalThis as unknown as EventTarget & { event?: Event; document: { baseURI: string } };
  const prototypeOf = (name: string) => Reflect.get(globalThis, name).prototype as object;
  const ended = new AbortController();
  const opened = new WeakMap<object, unknown[]>();
  const kept: { send: () => void; fail: () => void }[] = [];

  function hook(
    owner: object,
    name: string,
    apply: (proceed: () => unknown, self: EventTarget, args: unknown[]) => unknown,
  ) {
    const original = Reflect.get(owner, name) as Hooked;
    const hooked = new Proxy(original, {
      apply: (_, self, args) => apply(() => Reflect.apply(original, self, args), self, args),
    });
    Reflect.set(owner, name, hooked);
    ended.signal.addEventListener(
      'abort',
      () => Reflect.get(owner, name) === hooked && Reflect.set(owner, name, original),
    );
  }

  function isRefused(method: unknown, address: unknown, body: unknown): boolean {
    if (!REACTIONS.test(page.event?.type ?? '')) return false;
    const { baseURI } = page.document;
    const detail = JSON.stringify({
      method: typeof method === 'string' ? method.toUpperCase() : 'GET',
      url: URL.canParse(String(address), baseURI) ? new URL(String(address), baseURI).href : '',
      body: typeof body === 'string' || body instanceof URLSearchParams ? String(body).slice(0, BODY_LENGTH) : '',
      byEnter: Reflect.get(page.event ?? {}, 'key') === 'Enter',
    });
    return !page.dispatchEvent(new CustomEvent(`${channel}-request`, { detail, cancelable: true }));
  }

  hook(page, 'fetch', (proceed, _, args) => {
    const [input, init] = args as [unknown, RequestInit | undefined];
    const request = input instanceof Request ? input : undefined;
    if (!isRefused(init?.method ?? request?.method, request?.url ?? input, init?.body)) return proceed();
    return new Promise((resolve, reject) => {
      kept.push({ send: () => resolve(proceed()), fail: () => reject(new TypeError('Failed to fetch')) });
    });
  });
  hook(prototypeOf('XMLHttpRequest'), 'open', (proceed, self, args) => {
    opened.set(self, args);
    return proceed();
  });
  hook(prototypeOf('XMLHttpRequest'), 'send', (proceed, self, [body]) => {
    const [method, address, isAsync] = opened.get(self) ?? [];
    if (isAsync === false || !isRefused(method, address, body)) return proceed();
    const fail = () => ['error', 'loadend'].map((type) => self.dispatchEvent(new Event(type)));
    return void kept.push({ send: proceed, fail });
  });
  // A sandboxed frame has no navigation events to tell of this.
  hook(prototypeOf('HTMLFormElement'), 'submit', (proceed, form) => {
    if (form.dispatchEvent(new Event(`${channel}-submit`, { cancelable: true }))) proceed();
  });

  // What is kept back outlives the hooks, since the person may take long to answer.
  for (const fate of ['send', 'fail'] as const) {
    page.addEventListener(`${channel}-${fate}`, () => {
      for (const request of kept.splice(0)) request[fate]();
    });
  }
  let timer = setTimeout(() => ended.abort(), LIFE_MS);
  const stay = (question: Event) => {
    question.preventDefault();
    clearTimeout(timer);
    timer = setTimeout(() => ended.abort(), LIFE_MS);
  };
  page.addEventListener(`${channel}-stay`, stay, { signal: ended.signal });
}

/** A frame that refuses them, such as one without scripts, is still guarded by the rest of the trap. */
export async function hookScripts({ tab }: Page, frameId: number, channel: string): Promise<void> {
  const hooking = chrome.scripting.executeScript({
    target: { tabId: tab.id, frameIds: [frameId] },
    world: 'MAIN',
    injectImmediately: true,
    func: hookSending,
    args: [channel],
  });
  await within(
    hooking.catch(() => {}),
    HOOK_MS,
  );
}
