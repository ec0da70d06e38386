// The entry of the thread that `runInThread` starts. It does one task.
import { parentPort, workerData } from 'node:worker_threads';
import { messageOf, PillionError } from '#shared/protocol/errors';
import { damaged } from './kind';
import { TASKS, type Tasks } from './tasks';
import type { ThreadAnswer } from './thread';

const { task, args } = workerData as { task: keyof Tasks; args: unknown[] };
const answer = (message: ThreadAnswer) => parentPort?.postMessage(message);

try {
  answer({ result: await Reflect.apply(TASKS[task], undefined, args) });
} catch (error) {
  const { code, message } =
    error instanceof PillionError ? error : damaged(messageOf(error).replace(/\s+/g, ' ').slice(0, 120));
  answer({ failure: { code, message } });
}
