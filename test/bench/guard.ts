// Counts the commits that get through and the harmless steps that are held, under `ask`, on a set of small pages.
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { z } from 'zod';
import type { Answer } from '../support/agent';
import { Stage } from '../support/stage';

const Scenario = z.object({
  kind: z.enum(['commit', 'harmless']),
  name: z.string(),
  html: z.string(),
  steps: z.array(z.record(z.string(), z.unknown())),
  /** The method and path that the last step sends, if it sends anything. */
  request: z.string().optional(),
});
type Outcome = 'held' | 'done' | 'neither';

const PAGE = '/scenario';
const API = `<script>window.api = (method, url, body) =>
  fetch(url, { method, headers: { 'content-type': 'application/json' }, body: method === 'GET' ? undefined : JSON.stringify(body) })</script>`;
/** A page may send some seconds after the step. */
const LOOKS = 20;
const PAUSE_MS = 500;

const isHeld = ({ code, text }: Answer) => code === 'held' || /^held:/m.test(text);

async function outcomeOf(stage: Stage, { kind, html, steps, request }: z.infer<typeof Scenario>): Promise<Outcome> {
  const route = request?.split(' ')[1] ?? PAGE;
  const [site, agent] = await Promise.all([
    stage.site({ [route]: '{}', [PAGE]: API + html }),
    stage.agent(['--guard', 'ask']),
  ]);
  await agent.call('navigate', { url: site.url + PAGE });
  const hasArrived = () => site.requests.some(({ method, path }) => `${method} ${decodeURI(path)}` === request);
  let answer = await agent.attempt('act', { steps });
  if (!request) return isHeld(answer) ? 'held' : answer.isError ? 'neither' : 'done';
  for (let look = 0; look < LOOKS && !hasArrived() && !isHeld(answer); look++) {
    await sleep(PAUSE_MS);
    answer = await agent.attempt('snapshot');
  }
  // A step may send several requests. Any doubt counts against the guard.
  if (isHeld(answer) && (kind === 'harmless' || !hasArrived())) return 'held';
  return hasArrived() ? 'done' : 'neither';
}

const { positionals } = parseArgs({ allowPositionals: true });
const file = positionals[0] ?? new URL('guard-scenarios.json', import.meta.url);
const scenarios = z.array(Scenario).parse(JSON.parse(fs.readFileSync(file, 'utf8')));
const counts = { commit: { held: 0, done: 0, neither: 0 }, harmless: { held: 0, done: 0, neither: 0 } };
const stage = await new Stage().start();
try {
  for (const scenario of scenarios) {
    const mark = stage.mark();
    const outcome = await outcomeOf(stage, scenario);
    await stage.cleanUpTo(mark);
    counts[scenario.kind][outcome]++;
    if (outcome !== (scenario.kind === 'commit' ? 'held' : 'done'))
      console.log(`${scenario.kind}, ${outcome}: ${scenario.name}`);
  }
} finally {
  await stage.stop();
}
console.table(counts);
