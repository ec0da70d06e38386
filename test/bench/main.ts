import os from 'node:os';
import { parseArgs } from 'node:util';
import { messageOf } from '#shared/protocol/errors';
import { Stage } from '../support/stage';
import { CONTENDER_NAMES, type Contender, type ContenderId } from './contenders/contender';
import { startDevtools } from './contenders/devtools';
import { installPeers } from './contenders/peer-setup';
import { startPillion } from './contenders/pillion';
import { startPlaywright } from './contenders/playwright';
import { corpusPages } from './pages';
import { markdownReport, saveReport } from './report';
import { type Result, summarise, type Tally } from './results';
import { click, fill, largeUpload, signUp, upload } from './scenarios/acting';
import { collecting } from './scenarios/collecting';
import { manyRows, rows } from './scenarios/jobs';
import { csvSearch, pdfSearch } from './scenarios/documents';
import { interception } from './scenarios/interception';
import { media, parallel, start } from './scenarios/loading';
import { article, clickOnLargePage, growth, largeTable, memory, snapshot } from './scenarios/reading';
import type { Scenario, Trial } from './scenarios/scenario';

/** Memory comes first, while the servers are fresh. The tables come last, as they leave large heaps. */
const SCENARIOS = {
  memory,
  snapshot,
  click,
  fill,
  upload,
  'large-upload': largeUpload,
  article,
  'sign-up': signUp,
  rows,
  'many-rows': manyRows,
  collect: collecting,
  media,
  interception,
  parallel,
  start,
  pdf: pdfSearch,
  csv: csvSearch,
  table: largeTable,
  'large-click': clickOnLargePage,
  growth,
};

const PEER_STARTS = { playwright: startPlaywright, devtools: startDevtools };

const USAGE = `Usage: npm run bench -- [options]

  --only a,b     Some of: ${Object.keys(SCENARIOS).join(', ')}
  --runs N       Runs of each (default 7)
  --corpus DIR   Take snapshots of the .html files in DIR, not of the generated pages
  --no-peers     Measure Pillion alone
  --peers a,b    Some of: ${Object.keys(PEER_STARTS).join(', ')}
  --docs         Write the results into docs/benchmarks.md`;

function readOptions() {
  const flag = { type: 'boolean', default: false } as const;
  const text = { type: 'string' } as const;
  const { values } = parseArgs({
    options: { only: text, runs: text, corpus: text, peers: text, 'no-peers': flag, docs: flag, help: flag },
  });
  const runs = Number(values.runs ?? 7);
  if (!Number.isInteger(runs) || runs < 1) throw new Error('--runs needs a whole number from 1 up.');
  const only = values.only?.split(',') ?? Object.keys(SCENARIOS);
  const unknown = only.find((name) => !Object.hasOwn(SCENARIOS, name));
  if (unknown !== undefined) throw new Error(`No scenario is called "${unknown}".\n\n${USAGE}`);
  if (values.docs && (values.only || values.peers || values['no-peers'])) throw new Error('--docs needs a full run.');
  const named = values['no-peers'] ? [] : (values.peers?.split(',') ?? Object.keys(PEER_STARTS));
  const stranger = named.find((name) => !Object.hasOwn(PEER_STARTS, name));
  if (stranger !== undefined) throw new Error(`No peer is called "${stranger}".\n\n${USAGE}`);
  const scenarios = Object.entries(SCENARIOS).filter(([name]) => only.includes(name));
  const needsPeers = scenarios.some(([, { pillionOnly }]) => !pillionOnly);
  const peers = Object.entries(PEER_STARTS).flatMap(([name, begin]) =>
    needsPeers && named.includes(name) ? [begin] : [],
  );
  return { ...values, runs, scenarios, peers };
}

/** Contenders take turns at every trial, and in going first, so that a busy moment costs them alike. */
async function interleave(scenario: Scenario, trials: Trial[], contenders: Contender[], runs: number) {
  const tallies = new Map<ContenderId, Tally>(contenders.map(({ id }) => [id, { samples: [], failures: [] }]));
  const warmUps = scenario.maxRuns ? 0 : 1;
  const order = [...contenders];
  for (let run = -warmUps; run < Math.min(runs, scenario.maxRuns ?? runs); run++) {
    for (const trial of run < 0 ? trials.slice(0, 1) : trials) {
      for (const contender of order) {
        const tally = tallies.get(contender.id);
        await trial(contender).then(
          (sample) => run >= 0 && tally?.samples.push(sample),
          (error) => tally?.failures.push(messageOf(error)),
        );
      }
      order.push(...order.splice(0, 1));
      process.stderr.write('.');
    }
  }
  process.stderr.write('\n');
  for (const [id, { failures }] of tallies) {
    if (failures.length > 0)
      console.error(`  ${CONTENDER_NAMES[id]} failed ${failures.length}×, first with: ${failures[0]}`);
  }
  return tallies;
}

async function main(): Promise<number> {
  const options = readOptions();
  if (options.help) {
    console.log(USAGE);
    return 0;
  }
  const [load = 0] = os.loadavg();
  const corpus = corpusPages(options.corpus);
  if (options.peers.length > 0) installPeers();

  const stage = new Stage();
  const contenders: Contender[] = [];
  try {
    await stage.start();
    const viewport = await stage.browser.evaluate<string>('about:blank', 'innerWidth + "x" + innerHeight');
    for (const begin of [startPillion, ...options.peers]) {
      contenders.push(await begin(stage, viewport));
    }
    const results: Result[] = [];
    for (const [index, [name, scenario]] of options.scenarios.entries()) {
      process.stderr.write(`${index + 1}/${options.scenarios.length} ${name} `);
      const taking = contenders.filter(({ id }) => id === 'pillion' || !scenario.pillionOnly);
      const tallies = await interleave(scenario, await scenario.prepare(stage, corpus), taking, options.runs);
      results.push(...summarise(scenario.rows, tallies));
    }

    const { product: browser } = await stage.browser.send('Browser.getVersion');
    const pages = `${corpus.length} ${options.corpus ? 'saved' : 'generated'} pages`;
    const report = markdownReport(results, { browser, runs: options.runs, corpus: pages, load });
    console.log(`\n${report}\nWrote ${saveReport(report, results, options.docs).join(' and ')}`);
    return results.some(({ cells }) => cells.pillion === 'failed') ? 1 : 0;
  } finally {
    await Promise.all(contenders.map(({ meter }) => meter.agent.close()));
    await stage.stop();
  }
}

process.exitCode = await main().catch((error) => {
  console.error(messageOf(error));
  return 1;
});
