import { setTimeout as sleep } from 'node:timers/promises';

type Falsy = undefined | null | false | 0 | '';

/** Gives the probe's first truthy answer. A probe that throws is tried again, and its last error is reported. */
export async function until<T>(probe: () => T | Falsy | Promise<T | Falsy>, ms = 15_000): Promise<T> {
  let cause: unknown;
  for (const deadline = Date.now() + ms; Date.now() < deadline; await sleep(25)) {
    try {
      const answer = await probe();
      if (answer) return answer;
    } catch (error) {
      cause = error;
    }
  }
  throw new Error(`Still not true after ${ms} ms: ${probe.toString()}`, { cause });
}
