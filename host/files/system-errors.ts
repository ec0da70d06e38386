import { messageOf, PillionError } from '#shared/protocol/errors';

/** Gives a full disk or a missing permission an error code and a next step. */
export async function explainingSystemErrors<Result>(
  verb: 'read' | 'save',
  run: () => Promise<Result>,
): Promise<Result> {
  try {
    return await run();
  } catch (error) {
    if (error instanceof PillionError) throw error;
    throw new PillionError(
      'bad_args',
      `The system would not ${verb} that file (${messageOf(error)}). Try another path.`,
    );
  }
}
