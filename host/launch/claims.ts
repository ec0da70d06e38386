// A profile folder serves one browser at a time. A claim is an empty file named after a process, and ends with it.
import fs from 'node:fs';
import path from 'node:path';
import { makePrivateFolder } from '../ipc/home';
import { isRunning } from '../ipc/process';

const claimFile = (folder: string, pid: number) => path.join(folder, `${pid}.claim`);

function claimants(folder: string): number[] {
  const pids = fs
    .readdirSync(makePrivateFolder(folder))
    .flatMap((name) => /^\d+(?=\.claim$)/.exec(name)?.map(Number) ?? []);
  for (const pid of pids) if (!isRunning(pid)) release(folder, pid);
  return pids.filter(isRunning);
}

export function isClaimed(folder: string): boolean {
  return claimants(folder).length > 0;
}

export function addClaim(folder: string, pid: number): void {
  fs.writeFileSync(claimFile(makePrivateFolder(folder), pid), '');
}

export function release(folder: string, pid: number): void {
  fs.rmSync(claimFile(folder, pid), { force: true });
}

/** Claims before it looks, so that two processes that race cannot both win. */
export function tryClaim(folder: string): boolean {
  addClaim(folder, process.pid);
  const won = claimants(folder).length === 1;
  if (won) process.on('exit', () => release(folder, process.pid));
  else release(folder, process.pid);
  return won;
}
