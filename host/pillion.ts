#!/usr/bin/env node
import { explainError } from './system-error';
import { USAGE, UsageError } from './usage';
import { VERSION } from './version';

type Command = (argv: string[]) => Promise<number>;

/** Each is loaded only when it is run: the relay lives as long as the browser, and clients wait for the server. */
const COMMANDS = new Map<string, () => Promise<Command>>([
  ['install', async () => (await import('./setup/install')).install],
  ['uninstall', async () => (await import('./setup/uninstall')).uninstall],
  ['doctor', async () => (await import('./setup/doctor')).doctor],
  ['call', async () => (await import('./shell/call')).call],
  ['skill', async () => (await import('./shell/skill')).printSkill],
  ['run', async () => (await import('./shell/run')).run],
  ['keep-browser', async () => (await import('./launch/keeper')).keepBrowser],
  ['relay', async () => (await import('./relay/relay')).relay],
]);

function print(text: string): number {
  console.log(text);
  return 0;
}

async function run(argv: string[]): Promise<number> {
  const [first = '', ...rest] = argv;
  const load = COMMANDS.get(first);
  const wantsHelp = first === 'help' || argv.includes('--help') || argv.includes('-h');
  if (wantsHelp && (!load || first === 'call' || first === 'run')) return print(USAGE);
  if (first === '--version' || first === '-v') return print(VERSION);
  return load ? (await load())(rest) : (await import('./mcp/server')).serveMcp(argv);
}

function report(error: unknown): number {
  console.error(`pillion: ${explainError(error)}`);
  if (!(error instanceof UsageError)) return 1;
  console.error('Add --help for the commands and flags.');
  return 2;
}

void run(process.argv.slice(2))
  .catch(report)
  // No open handle may keep the process alive, but what was printed must get out first.
  .then((code) => process.stdout.write('', () => process.exit(code)));
