import { parseArgs } from 'node:util';
import { obstacles } from './advice';
import { checkClients, checkCopy, checkRegistrations, checkRelayStarts } from './checks/installation';
import { checkLink } from './checks/link';
import { checkPolicies } from './checks/policies';
import { thisMachine } from './machine';
import { readRecord } from './record';
import { hasFailure, runCommand } from './report';

const USAGE = `Usage: pillion doctor

Checks each hop from an MCP client to the browser by using it, and names the fix for one that fails.
Exits with 0 when the link works. It changes nothing.`;

/** Stops at the first broken hop, since those behind it could only fail for the same reason. */
export function doctor(argv: string[], machine = thisMachine()): Promise<number> {
  return runCommand(argv, USAGE, async function* () {
    parseArgs({ args: argv });
    yield* obstacles(machine);
    yield* checkPolicies(machine);
    const record = readRecord(machine);
    const hops = [
      async () => [checkCopy(machine, record)],
      async () => [await checkRelayStarts(machine)],
      async () => checkRegistrations(machine, record),
    ];
    for (const hop of hops) {
      const findings = await hop();
      yield* findings;
      if (hasFailure(findings)) return;
    }
    yield* checkLink(machine, record);
    yield* checkClients(machine);
  });
}
