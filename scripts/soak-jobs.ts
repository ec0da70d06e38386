// npm run soak:jobs -- [--kills 200] [--seed 1]
// One client enters files of rows, and repeats each call until no row is left, while its processes are killed.
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import Papa from 'papaparse';
import { killRelay, stopWorker } from '../test/support/faults';
import { Stage } from '../test/support/stage';
import { until } from '../test/support/until';

const ROWS_A_FILE = 20;
/** Longer than a row takes on a busy machine, so that a kill can fall anywhere in one. */
const KILL_WITHIN_MS = 1500;
const ANSWER_WITHIN_MS = 80;
const STALL_MS = 3 * 60_000;

const { values } = parseArgs({
  options: { kills: { type: 'string', default: '200' }, seed: { type: 'string', default: '1' } },
});
const kills = Number(values.kills);
let seed = Number(values.seed);
if (!(kills >= 1 && seed >= 1)) throw new Error('--kills and --seed take positive numbers.');

function random(below: number): number {
  seed = (seed * 48_271) % 2_147_483_647;
  return seed % below;
}

const FIELD = '<label>Name <input id="guest" name="name"></label> <button>Add guest</button>';
const SEND_BY_SCRIPT = `event.preventDefault();
  fetch('/guests', { method: 'POST', body: new URLSearchParams(new FormData(this)) }).then(() => out.textContent = 'Added')`;

const stage = await new Stage().start();
const site = await stage.site({
  '/form': `<form method="post" action="/guests">${FIELD}</form>`,
  '/app': `<form onsubmit="${SEND_BY_SCRIPT}">${FIELD}</form><p id="out" role="status"></p>`,
  '/guests': () => sleep(random(ANSWER_WITHIN_MS), '<p role="status">Added</p>'),
});
const connect = () => stage.agent([], { env: { TMPDIR: stage.home } });
let agent = await connect();
let isOver = false;
const given: string[] = [];

async function enter(file: number): Promise<void> {
  const names = Array.from({ length: ROWS_A_FILE }, (_, row) => `guest-${file}-${row}`);
  given.push(...names);
  const rows = stage.file(`guests-${file}.csv`, `Name\n${names.join('\n')}\n`);
  const steps = [
    { action: 'navigate', value: `${site.url}/${file % 2 ? 'form' : 'app'}` },
    { action: 'set', target: 'Name', value: '{{Name}}' },
    { action: 'click', target: 'Add guest' },
  ];
  for (let isComplete = false; !isComplete; ) {
    try {
      let { text } = await agent.attempt('act', { steps, rows, allowSubmit: true });
      while (text.startsWith('running')) ({ text } = await agent.attempt('job'));
      isComplete = /^rows: \d+ done(, \d+ skipped)?$/m.test(text);
    } catch {
      agent = await connect();
    }
  }
}

const FAULTS: Record<string, () => unknown> = {
  server: () => process.kill(agent.pid, 'SIGKILL'),
  relay: () => killRelay(stage),
  worker: () => stopWorker(stage),
  browser() {
    process.kill(stage.browser.pid, 'SIGKILL');
    return stage.restartBrowser();
  },
};
const made = Object.fromEntries(Object.keys(FAULTS).map((name) => [name, 0]));

async function direct(): Promise<void> {
  const faults = Object.entries(FAULTS);
  for (let kill = 1; kill <= kills; kill++) {
    // A new write shows that a job is under way again.
    const seen = site.writes().length;
    await until(() => site.writes().length > seen, STALL_MS);
    await sleep(random(KILL_WITHIN_MS));
    const [name, inject] = faults[random(faults.length)] as (typeof faults)[number];
    await inject();
    made[name] = (made[name] ?? 0) + 1;
    if (kill % 10 === 0) console.log(`${kill} kills, ${site.writes().length} writes`);
  }
}

/** The lines of every results file, those of killed servers too. */
function reported(): { Name: string; status: string; message: string }[] {
  const folder = path.join(stage.env.PILLION_HOME, 'output');
  const read = (name: string) => fs.readFileSync(path.join(folder, name), 'utf8');
  return fs.readdirSync(folder).flatMap((name) => Papa.parse<never>(read(name), { header: true }).data);
}

const started = Date.now();
let lines: ReturnType<typeof reported>;
try {
  const work = async () => {
    for (let file = 1; !isOver; file++) await enter(file);
  };
  await Promise.all([direct().finally(() => (isOver = true)), work()]);
  lines = reported();
} finally {
  await stage.stop();
}

const writes = site.writes().map(({ body }) => new URLSearchParams(body).get('name'));
const arrived = new Set(writes);
const namesThat = (test: (line: (typeof lines)[number]) => boolean) =>
  new Set(lines.filter(test).map(({ Name }) => Name));
const done = namesThat(({ status, message }) => status === 'done' || message === 'done before');
const doubtful = namesThat(({ status, message }) => status === 'unknown' || /not confirmed/.test(message));
const problems = {
  'rows sent twice': writes.length - arrived.size,
  'rows reported done that never arrived': [...done].filter((name) => !arrived.has(name)).length,
  'rows missing, and not reported unknown': given.filter((name) => !arrived.has(name) && !doubtful.has(name)).length,
};

const seconds = Math.round((Date.now() - started) / 1000);
const lost = [...doubtful].filter((name) => !arrived.has(name)).length;
console.log(
  `${kills} kills (${Object.entries(made)
    .map((each) => each.join(' '))
    .join(', ')}), ${seconds} s`,
);
console.log(`${given.length} rows: ${done.size} done, ${doubtful.size} unknown, of which ${lost} had not arrived`);
console.table(problems);
process.exitCode = Object.values(problems).some(Boolean) ? 1 : 0;
