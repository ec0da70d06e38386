import type { ExtrasApi } from '#messages/extras';
import type { Handlers } from '#messages/rpc';

export const extrasHandlers: Handlers<ExtrasApi> = {
  readStorage: ({ area }) => Object.entries(area === 'local' ? localStorage : sessionStorage),
};
