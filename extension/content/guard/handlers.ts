import type { GuardApi } from '#messages/guard';
import type { Handlers } from '#messages/rpc';

export const guardHandlers: Handlers<GuardApi> = {
  frameOrigin: () => window.origin,
};
