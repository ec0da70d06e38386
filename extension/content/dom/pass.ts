// Styles, labels and names are asked for again and again while one page is read. They may be remembered only for as
// long as the page cannot change: within one synchronous pass.

let caches: Map<unknown, Map<unknown, unknown>> | undefined;

/** Runs `read`, which must not change the page, with every `perPass` function remembering its answers. */
export function inOnePass<Result>(read: () => Result): Result {
  if (caches) return read();
  caches = new Map();
  try {
    return read();
  } finally {
    caches = undefined;
  }
}

export function perPass<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  return (key) => {
    if (!caches) return compute(key);
    let cache = caches.get(compute) as Map<Key, Value> | undefined;
    if (!cache) caches.set(compute, (cache = new Map()));
    let value = cache.get(key);
    if (value === undefined && !cache.has(key)) cache.set(key, (value = compute(key)));
    return value as Value;
  };
}
