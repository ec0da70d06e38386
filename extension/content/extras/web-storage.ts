import type { ExtrasApi } from '#messages/extras';
import type { Handlers } from '#messages/rpc';
import { PillionError } from '#shared/protocol/errors';

function areaNamed(area: 'local' | 'session'): Storage {
  try {
    return area === 'local' ? localStorage : sessionStorage;
  } catch {
    throw new PillionError('unsupported', 'The browser gives this page no web storage. Ask for type: cookies.');
  }
}

export const storageHandlers: Handlers<Pick<ExtrasApi, 'readStorage' | 'writeStorage' | 'clearStorage'>> = {
  readStorage({ area, key: only, maxLength }) {
    const storage = areaNamed(area);
    const keys =
      only === undefined ? Array.from({ length: storage.length }, (_, index) => storage.key(index) ?? '') : [only];
    return keys.flatMap((key) => {
      const value = storage.getItem(key);
      return value === null ? [] : [{ key, value: value.slice(0, maxLength), length: value.length }];
    });
  },

  writeStorage({ area, key, value }) {
    const storage = areaNamed(area);
    try {
      storage.setItem(key, value);
    } catch {
      throw new PillionError('too_large', "That does not fit in the site's storage, which is unchanged.");
    }
  },

  clearStorage({ area, key }) {
    if (key === undefined) areaNamed(area).clear();
    else areaNamed(area).removeItem(key);
  },
};
