import { PillionError } from '#shared/protocol/errors';
import type { journal } from '#shared/tools/person';
import type { Handler } from './handler';

export const journalHandler: Handler<typeof journal> = () => {
  throw new PillionError('unsupported', 'journal is not built yet.');
};
