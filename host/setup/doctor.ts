import fs from 'node:fs';
import { thisMachine } from './machine';
import { readRecord } from './record';

export async function doctor(_argv: string[]): Promise<number> {
  if (readRecord(thisMachine()).registrations.some(({ manifest }) => fs.existsSync(manifest))) return 0;
  console.log('The host is not registered with any browser. Run: pillion install');
  return 1;
}
