import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { PROJECT } from '../support/paths';
import { chart } from './chart';
import { PEER_VERSIONS } from './contenders/peer-setup';
import { markdownTable, type Result } from './results';

const DOCS = path.join(PROJECT, 'docs');
const RESULTS_IN_DOCS = /(<!-- results -->\n).*(<!-- end of results -->)/s;

export interface Conditions {
  browser: string;
  runs: number;
  corpus: string;
  /** Before the benchmark added its own. */
  load: number;
}

export function markdownReport(results: Result[], { browser, runs, corpus, load }: Conditions): string {
  const peers = Object.entries(PEER_VERSIONS).map((peer) => peer.join(' '));
  const hardware = `${os.availableParallelism()} cores of ${os.cpus()[0]?.model.trim()}, ${os.type()} ${os.arch()}`;
  return `${markdownTable(results)}

Medians, with \`--runs ${runs}\` on ${corpus}. ${hardware}, load ${load.toFixed(1)} at the start.
Node ${process.versions.node}, headless ${browser}, ${peers.join(', ')}.
`;
}

/** Gives the files that it wrote. */
export function saveReport(report: string, results: Result[], inDocs: boolean): string[] {
  const folder = inDocs ? DOCS : path.join(PROJECT, '.bench');
  const page = path.join(folder, 'benchmarks.md');
  const picture = path.join(folder, 'benchmarks.svg');
  const section = `${report}\n![The table as a bar chart](benchmarks.svg)\n`;
  const text = inDocs
    ? fs.readFileSync(page, 'utf8').replace(RESULTS_IN_DOCS, (_, start, end) => start + section + end)
    : section;
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(page, text);
  fs.writeFileSync(picture, chart(results));
  return [page, picture];
}
