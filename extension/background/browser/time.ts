/** Settles as `work` does, or rejects with the signal's reason. The work itself is not stopped. */
export function abortable<T>(work: Promise<T>, signal?: AbortSignal): Promise<T> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    if (signal.aborted) abort();
    else signal.addEventListener('abort', abort, { once: true });
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

/** Gives `undefined` when `work` takes longer than `ms`. */
export async function within<T>(work: Promise<T>, ms: number, signal?: AbortSignal): Promise<T | undefined> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const late = new Promise<undefined>((resolve) => {
    timer = setTimeout(() => resolve(undefined), ms);
  });
  try {
    return await abortable(Promise.race([work, late]), signal);
  } finally {
    clearTimeout(timer);
  }
}

export async function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  await within(new Promise<never>(() => {}), ms, signal);
}

/** Runs `work` with a signal that aborts when it ends, for listeners that must not outlive it. */
export async function scoped<T>(work: (ended: AbortSignal) => Promise<T>): Promise<T> {
  const scope = new AbortController();
  try {
    return await work(scope.signal);
  } finally {
    scope.abort();
  }
}

/** Tries `probe` until it gives something, more slowly as time passes. It is told which try is the last. */
export async function poll<T>(
  probe: (isLast: boolean) => Promise<T | undefined>,
  ms: number,
  signal: AbortSignal,
): Promise<T | undefined> {
  const end = Date.now() + ms;
  for (let pause = 20; ; pause = Math.min(pause * 1.5, 200)) {
    const isLast = Date.now() >= end;
    const found = await probe(isLast);
    if (found !== undefined || isLast) return found;
    await sleep(Math.min(pause, end - Date.now()), signal);
  }
}
