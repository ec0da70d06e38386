import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import type { Command } from '../launchers';
import type { Machine } from '../machine';

const PROBE_MS = 25_000;

/** Starts a launcher as a desktop program would, with nothing that a shell adds, and ends it once `talk` settles. */
export async function probe<T>(
  machine: Machine,
  { command, args }: Command,
  talk: (child: ChildProcessWithoutNullStreams) => Promise<T>,
): Promise<T> {
  const env = machine.system === 'windows' ? machine.env : { HOME: machine.home, PATH: '/usr/bin:/bin' };
  const child = spawn(command, args, { env, windowsHide: true });
  let stderr = '';
  child.stderr.on('data', (data: Buffer) => {
    stderr += data.toString();
  });
  // If it has exited, that is the thing to report.
  child.stdin.on('error', () => {});

  let timer: NodeJS.Timeout | undefined;
  const failure = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error(`it gave no answer in ${PROBE_MS / 1000} s`)), PROBE_MS);
    child
      .on('error', reject)
      .stdout.on('error', (error) => reject(new Error(`its output is garbled (${error.message})`)));
    child.on('close', (code) => reject(new Error(lastWords(stderr) ?? `it exited with code ${code}`)));
  });
  try {
    return await Promise.race([talk(child), failure]);
  } finally {
    clearTimeout(timer);
    child.stdin.end();
    child.kill();
  }
}

/** Node prints a source line before an uncaught error, and a stack after it. */
function lastWords(stderr: string): string | undefined {
  const lines = stderr.split(/\r?\n/).filter((line) => line.trim());
  return (lines.find((line) => /^\w*Error\b/.test(line)) ?? lines.at(-1))?.slice(0, 300);
}
