import { messageOf } from '#shared/protocol/errors';
import type { TakenStep } from '#shared/protocol/flows';
import { buildFlow } from './build';
import { checkFlowName, findFlowFile, writeFlow } from './store';

/** Saves what the person recorded. Gives a sentence for them if it cannot be saved. */
export function saveRecorded(given: string, steps: TakenStep[]): string | undefined {
  try {
    const name = checkFlowName(given);
    if (findFlowFile(name)) return `There is a flow called “${name}” already. Choose another name.`;
    writeFlow(buildFlow(name, steps, { allVary: true }));
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}
