/**
 * Runs in the page's own world for the length of one call, so it can use nothing from outside its body. It sees two
 * things that a content script cannot: short timers that an input starts, such as a debounce, and `print()`, whose
 * window would stop the page. It speaks to the content script by events whose names begin with `channel`.
 */
export function hookPage(channel: string): void {
  const LONGEST_TIMER_MS = 800;
  const LONGEST_LIFE_MS = 50_000;
  const REACTIONS = /^(click|dblclick|input|change|keydown|keyup|submit)$/;
  type Hooked = (...args: unknown[]) => unknown;
  const page = globalThis as unknown as EventTarget & Record<string, Hooked> & { event?: Event };
  const ended = new AbortController();
  const dueAt = new Map<unknown, number>();

  function hook(name: string, apply: (original: Hooked, args: unknown[]) => unknown): void {
    const original = page[name] as Hooked;
    const hooked = new Proxy(original, {
      apply: (_, self, args) => (ended.signal.aborted ? Reflect.apply(original, self, args) : apply(original, args)),
    });
    page[name] = hooked;
    // The page may have wrapped it again since, and then it stays, passing everything through.
    ended.signal.addEventListener('abort', () => page[name] === hooked && Object.assign(page, { [name]: original }));
  }

  const timer = setTimeout(() => ended.abort(), LONGEST_LIFE_MS);
  hook('setTimeout', (original, args) => {
    const id = Reflect.apply(original, page, args);
    const delay = Number(args[1]);
    if (delay <= LONGEST_TIMER_MS && REACTIONS.test(page.event?.type ?? '')) dueAt.set(id, performance.now() + delay);
    return id;
  });
  hook('clearTimeout', (original, args) => {
    dueAt.delete(args[0]);
    return Reflect.apply(original, page, args);
  });
  hook('print', () => void page.dispatchEvent(new Event(`${channel}-print`)));

  const { signal } = ended;
  const tellIfPending = (question: Event) => {
    // A little past the timer, for what it starts to show itself.
    if ([...dueAt.values()].some((due) => due + 30 > performance.now())) question.preventDefault();
  };
  page.addEventListener(`${channel}-timers`, tellIfPending, { signal });
  page.addEventListener(`${channel}-end`, () => ended.abort(), { signal });
  signal.addEventListener('abort', () => clearTimeout(timer));
}
