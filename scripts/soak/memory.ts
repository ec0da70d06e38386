import { execFileSync } from 'node:child_process';
import { EXTENSION_URL } from '../../test/support/browser';
import type { Stage } from '../../test/support/stage';

const MIB = 2 ** 20;
const rounded = (bytes: number) => Number((bytes / MIB).toFixed(1));

function largestResident(pids: number[]): number {
  const kib = execFileSync('ps', ['-o', 'rss=', '-p', pids.join(',')], { encoding: 'utf8' });
  return rounded(1024 * Math.max(...kib.trim().split(/\s+/).map(Number)));
}

async function workerHeap({ browser }: Stage): Promise<number> {
  const { url } = await browser.target(EXTENSION_URL, ['service_worker']);
  await browser.command(url, 'HeapProfiler.collectGarbage');
  return rounded((await browser.command(url, 'Runtime.getHeapUsage')).usedSize);
}

export async function memoryOf(stage: Stage, serverPids: number[]) {
  return {
    'largest server, resident MiB': largestResident(serverPids),
    'relay, resident MiB': largestResident(stage.relays()),
    'worker, heap MiB after collection': await workerHeap(stage),
  };
}
