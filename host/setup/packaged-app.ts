import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { namesIn } from './disk';
import { configFolder, localFolder, type Machine } from './machine';

/**
 * Whether this process was started by a Microsoft Store (MSIX) app. Windows then sends its writes to the registry and
 * to AppData into that app's private copy, which browsers do not read. A file written to AppData shows where they go.
 */
export function runsInPackagedApp(machine: Machine): boolean {
  if (machine.system !== 'windows') return false;
  const name = `pillion-${randomUUID()}`;
  const probe = path.join(configFolder(machine), name);
  const packages = path.join(localFolder(machine), 'Packages');
  try {
    fs.writeFileSync(probe, '');
    return namesIn(packages).some((app) => fs.existsSync(path.join(packages, app, 'LocalCache', 'Roaming', name)));
  } catch {
    return false;
  } finally {
    fs.rmSync(probe, { force: true });
  }
}
