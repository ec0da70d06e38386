import { once } from 'node:events';
import { isRunning } from '../ipc/process';

const PARENT_CHECK_MS = 2000;

/** A wrapper that shares our stdin can hold it open after the client has died, so the parent is watched too. */
function parentLost(): Promise<void> {
  const parent = process.ppid;
  return new Promise((resolve) => {
    setInterval(() => (process.ppid === parent && isRunning(parent)) || resolve(), PARENT_CHECK_MS).unref();
  });
}

export async function clientGone(): Promise<void> {
  await Promise.race([
    once(process.stdin, 'end').catch(() => undefined),
    once(process.stdout, 'error'),
    parentLost(),
    ...['SIGTERM', 'SIGINT', 'SIGHUP'].map((signal) => once(process, signal)),
  ]);
}
