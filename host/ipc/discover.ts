import { PROTOCOL_VERSION } from '#shared/protocol/identity';
import { installCommand } from '../setup/commands';
import { VERSION } from '../version';
import { connectToRelay, type RelayConnection } from './connection';
import { runFolder } from './home';
import { isRunning } from './process';
import { type RelayRecord, readRecords, removeRecord } from './records';
import type { Greeting } from './socket-protocol';

async function tryRecord(record: RelayRecord): Promise<RelayConnection | undefined> {
  try {
    return await connectToRelay(record);
  } catch {
    if (!isRunning(record.pid)) removeRecord(record);
    return undefined;
  }
}

/** One open connection for each connected browser profile. The caller closes them. */
export async function connectToRelays(folder = runFolder()): Promise<RelayConnection[]> {
  const byProfile = new Map<string, RelayConnection>();
  for (const connection of await Promise.all(readRecords(folder).map(tryRecord))) {
    if (!connection) continue;
    // After an extension reload, the old relay lives on for a moment beside the new one.
    if (byProfile.has(connection.greeting.profile.id)) connection.close();
    else byProfile.set(connection.greeting.profile.id, connection);
  }
  return [...byProfile.values()];
}

/** Says which part speaks another protocol than this program, and how to mend it. */
export function protocolMismatch({ relay, extension }: Greeting): string | undefined {
  const [name, other] = extension.protocol === PROTOCOL_VERSION ? ['native host', relay] : ['extension', extension];
  if (other.protocol === PROTOCOL_VERSION) return undefined;
  const fix =
    other.protocol > PROTOCOL_VERSION
      ? 'Update the pillion-mcp package that this client starts.'
      : `Reload the extension at chrome://extensions; its rules and notes are kept. If they still differ, run this and reload again: ${installCommand()}`;
  return `Version mismatch: the ${name} is ${other.version} (protocol ${other.protocol}) and this server is ${VERSION} (protocol ${PROTOCOL_VERSION}). ${fix}`;
}
