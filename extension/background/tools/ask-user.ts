import { PillionError } from '#shared/protocol/errors';
import type { askUser } from '#shared/tools/person';
import type { Handler } from './handler';

export const askUserHandler: Handler<typeof askUser> = () => {
  throw new PillionError('unsupported', 'ask_user is not built yet.');
};
