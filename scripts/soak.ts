// npm run soak -- [--clients 8] [--calls 5000]
// The first 40% of the calls meet every kind of fault. The rest keep one relay and one worker, to show their memory.
import { parseArgs } from 'node:util';
import { isRunning } from '../host/ipc/process';
import { crashTab, killRelay, processesUsing, reloadExtension, stopWorker } from '../test/support/faults';
import { Stage } from '../test/support/stage';
import { until } from '../test/support/until';
import { ROUTES, Tally, work } from './soak/client';
import { memoryOf } from './soak/memory';

const FAULTY_SHARE = 0.4;
const FAULT_ROUNDS = 3;
const MEMORY_SHARES = [0.5, 0.625, 0.75, 0.875, 1];
const STALL_MS = 20 * 60_000;

const { values } = parseArgs({
  options: { clients: { type: 'string', default: '8' }, calls: { type: 'string', default: '5000' } },
});
const calls = Number(values.calls);
if (!(calls >= 1 && Number(values.clients) >= 1)) throw new Error('--clients and --calls take positive numbers.');

const stage = await new Stage().start();
const site = await stage.site(ROUTES);
const tally = new Tally();
const agents = await Promise.all(Array.from({ length: Number(values.clients) }, () => stage.agent()));
const pids = agents.map(({ pid }) => pid);
const deskUrl = (number: number) => `${site.url}/desk?name=desk${number}&`;
const reached = (share: number) => until(() => tally.calls >= share * calls, STALL_MS);
const errorCount = () => [...tally.errors.values()].reduce((sum, { count }) => sum + count, 0);

const FAULTS: [string, () => Promise<void>][] = [
  ['relay killed', () => killRelay(stage)],
  ['tab crashed', () => until(() => crashTab(stage, deskUrl(0)).then(() => true)).then(() => undefined)],
  ['worker stopped', () => stopWorker(stage)],
  ['tab closed', () => stage.browser.closeTabs(deskUrl(0))],
  ['extension reloaded', () => reloadExtension(stage)],
  ['browser restarted', () => stage.restartBrowser()],
];

let errorsWhenCalm = 0;
let finished = false;

async function direct(): Promise<void> {
  const faults = Array.from({ length: FAULT_ROUNDS }, () => FAULTS).flat();
  for (const [index, [name, inject]] of faults.entries()) {
    await reached((FAULTY_SHARE * (index + 1)) / faults.length);
    await until(() => stage.relays().length, STALL_MS);
    console.log(`call ${tally.calls}: ${name}`);
    await inject();
  }
  const memory: Record<string, unknown> = {};
  let errorsBefore: number | undefined;
  for (const share of MEMORY_SHARES) {
    await reached(share);
    errorsBefore ??= errorCount();
    console.log(`call ${tally.calls}`);
    memory[`call ${Math.round(share * calls)}`] = await until(() => memoryOf(stage, pids));
  }
  errorsWhenCalm = errorCount() - (errorsBefore ?? 0);
  console.table(memory);
}

const started = Date.now();
try {
  await Promise.all([
    direct().finally(() => (finished = true)),
    ...agents.map((agent, i) => work(agent, `desk${i}`, deskUrl(i), tally, () => finished)),
  ]);
} finally {
  await stage.stop();
}

const leftOver = () => processesUsing(stage.home).length + pids.filter(isRunning).length;
await until(() => leftOver() === 0).catch(() => undefined);
const writes = site.writes().map(({ body }) => body);
const distinct = new Set(writes);
// A fault may cut a request off, and then the reply must not say that it arrived.
const lost = [...tally.submitted].filter(([write]) => !distinct.has(write)).map(([, reply]) => reply);
const problems = {
  'replies that showed another client’s page': tally.crossTalk,
  'writes from another client’s tab': writes.filter((body) => /^(\w+) (?!\1\/)./.test(body)).length,
  'writes repeated': writes.length - distinct.size,
  'writes reported but never received': lost.filter((reply) => /sent POST \S+ 200/.test(reply)).length,
  'errors in the second half, which has no faults': errorsWhenCalm,
  'processes left over': leftOver(),
};

const seconds = Math.round((Date.now() - started) / 1000);
console.log(`${agents.length} clients, ${tally.calls} calls, ${writes.length} writes, ${seconds} s`);
for (const [code, { count, example }] of tally.errors) console.log(`${count} × ${code}, such as: ${example}`);
for (const reply of lost) console.log(`The site got nothing from a submit whose reply was: ${reply}`);
console.table(problems);
process.exitCode = Object.values(problems).some(Boolean) ? 1 : 0;
