// Files are untrusted, so each is parsed in a thread of its own, which is ended if it takes too long or too much memory.
import { Worker } from 'node:worker_threads';
import { type Failure, PillionError } from '#shared/protocol/errors';
import type { Tasks } from './tasks';

export type ThreadAnswer = { result: unknown } | { failure: Failure };

/** The build puts it beside this module's chunk. */
const ENTRY = 'document-thread.js';
const DEADLINE_MS = 30_000;
const MEMORY_MIB = 768;
const MEMORY_CHECK_MS = 20;
const SMALLER = 'Ask the person for a smaller part of it.';

/** Memory is measured for the whole process, so tasks take turns. */
let lastTask: Promise<unknown> = Promise.resolve();

async function runNow(task: string, args: unknown[], deadline: number): Promise<ThreadAnswer> {
  const memoryLimit = process.memoryUsage.rss() + MEMORY_MIB * 2 ** 20;
  const worker = new Worker(new URL(ENTRY, import.meta.url), {
    workerData: { task, args },
    // This limit leaves out buffers, and reaching it can abort the process. The check below is meant to come first.
    resourceLimits: { maxOldGenerationSizeMb: MEMORY_MIB * 2 },
    // What a library prints must not get into the MCP stream.
    stdout: true,
    stderr: true,
  });
  worker.stdout.resume();
  worker.stderr.resume();
  let check: NodeJS.Timeout | undefined;
  try {
    return await new Promise<ThreadAnswer>((resolve) => {
      const fail = (code: Failure['code'], message: string) => resolve({ failure: { code, message } });
      worker.once('message', resolve);
      worker.on('error', (error) => fail('unsupported', `could not be processed (${error.message}).`));
      worker.once('exit', () => fail('unsupported', 'could not be processed. It may be damaged.'));
      check = setInterval(() => {
        if (process.memoryUsage.rss() > memoryLimit)
          fail('too_large', `needs more than ${MEMORY_MIB} MiB of memory. ${SMALLER}`);
        if (Date.now() > deadline) fail('timeout', `takes more than ${DEADLINE_MS / 1000} s to process. ${SMALLER}`);
      }, MEMORY_CHECK_MS);
    });
  } finally {
    clearInterval(check);
    await worker.terminate();
  }
}

/** A task's error is the rest of a sentence, such as "is damaged", and `subject` starts it. */
export async function runInThread<Task extends keyof Tasks>(
  subject: string,
  task: Task,
  ...args: Parameters<Tasks[Task]>
): Promise<Awaited<ReturnType<Tasks[Task]>>> {
  const deadline = Date.now() + DEADLINE_MS;
  const running = lastTask.then(() => runNow(task, args, deadline));
  lastTask = running.catch(() => undefined);
  const answer = await running;
  if ('failure' in answer) throw new PillionError(answer.failure.code, `${subject} ${answer.failure.message}`);
  return answer.result as Awaited<ReturnType<Tasks[Task]>>;
}
