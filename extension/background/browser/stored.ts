import browser from 'webextension-polyfill';
import { PillionError } from '#shared/protocol/errors';
import { z } from '#shared/zod';

const envelope = z.object({ version: z.int(), data: z.unknown() });

export interface Stored<T> {
  read(): Promise<T>;
  write(value: T): Promise<void>;
  update(change: (value: T) => T): Promise<T>;
}

/** A value in the profile's storage, as `{version, data}`. Data that this release cannot read is never overwritten. */
export function stored<T>(key: string, version: number, schema: z.ZodType<T>, fallback: T): Stored<T> {
  let lastUpdate: Promise<unknown> = Promise.resolve();

  // Rules are read at every call, so the value is kept until it changes.
  let kept: Promise<T> | undefined;
  browser.storage.local.onChanged.addListener((changes) => {
    if (key in changes) kept = undefined;
  });

  function load(): Promise<T> {
    kept ??= fetchValue();
    return kept;
  }

  async function fetchValue(): Promise<T> {
    const raw = (await browser.storage.local.get(key))[key];
    if (raw === undefined) return fallback;
    const found = envelope.safeParse(raw).data;
    const parsed = found?.version === version ? schema.safeParse(found.data) : undefined;
    if (parsed?.success) return parsed.data;
    throw new PillionError(
      'unsupported',
      `The stored "${key}" is not in a format that this release of Pillion reads, and was left as it is. Update the extension.`,
    );
  }

  function update(change: (value: T) => T): Promise<T> {
    const updated = lastUpdate.then(async () => {
      const data = change(await load());
      await browser.storage.local.set({ [key]: { version, data } });
      kept = undefined;
      return data;
    });
    lastUpdate = updated.catch(() => {});
    return updated;
  }

  return {
    read: () => lastUpdate.then(load),
    async write(value) {
      await update(() => value);
    },
    update,
  };
}
