// `pillion run NAME [--set key=value] [--rows FILE] [--again] [--allow-commits]`
import path from 'node:path';
import { parseArgs } from 'node:util';
import { type JobProgress, rowsPassed } from '#shared/protocol/jobs';
import { expandHome } from '../files/confine';
import { parseFlags } from '../session/flags';
import { installedFolders } from '../setup/allowed-folders';
import { UsageError } from '../usage';
import { callFromShell } from './call';

const BAR_WIDTH = 30;
const OPTIONS = {
  set: { type: 'string', multiple: true },
  rows: { type: 'string' },
  again: { type: 'boolean' },
  'allow-commits': { type: 'boolean' },
} as const;

/** Parts this command's own options from the server's flags. */
function split(argv: string[]) {
  const { tokens } = parseArgs({ args: argv, options: OPTIONS, strict: false, tokens: true });
  const places = tokens.flatMap((token) => {
    if (token.kind !== 'option' || !Object.hasOwn(OPTIONS, token.name)) return [];
    return token.inlineValue === false ? [token.index, token.index + 1] : [token.index];
  });
  const rest = argv.filter((_, index) => !places.includes(index));
  try {
    return {
      rest,
      own: parseArgs({ args: argv.filter((_, index) => places.includes(index)), options: OPTIONS }).values,
    };
  } catch {
    throw new UsageError('--set takes key=value, --rows takes a file, and --again and --allow-commits take nothing.');
  }
}

function valuesOf(pairs: string[]): string {
  const entries = pairs.map((pair) => {
    const at = pair.indexOf('=');
    if (at < 1) throw new UsageError('--set takes key=value, such as --set month=March.');
    return [pair.slice(0, at), pair.slice(at + 1)];
  });
  return JSON.stringify(Object.fromEntries(entries));
}

function drawBar(progress: JobProgress): void {
  const { total = 1, failed } = progress;
  const passed = rowsPassed(progress);
  const bar = '#'.repeat(Math.round((BAR_WIDTH * passed) / total)).padEnd(BAR_WIDTH, '-');
  // The cursor goes back to the start, from where the reply overwrites the bar.
  const line = `[${bar}] ${passed}/${total}${failed ? `, ${failed} failed` : ''}`;
  process.stderr.write(`${line}\r`);
}

export async function run(argv: string[]): Promise<number> {
  const { own, rest } = split(argv);
  const flags = parseFlags(rest);
  const name = flags.positionals.join(' ');
  if (!name) throw new UsageError('Name a flow: pillion run "monthly report" --set month=March');
  const rows = own.rows && path.resolve(expandHome(own.rows));
  // Whoever names a file on the command line has allowed it.
  if (rows) flags.allowDirs = [...(flags.allowDirs.length > 0 ? flags.allowDirs : installedFolders()), rows];
  // A tab of its own keeps it out of the way of an agent that uses `pillion call`.
  flags.session ??= 'run';

  let isComplete = false;
  const onProgress = (progress: JobProgress) => {
    isComplete = progress.done + (progress.skipped ?? 0) === progress.total;
    if (process.stderr.isTTY) drawBar(progress);
  };
  const values = valuesOf(own.set ?? []);
  const args = { action: 'run', name, values, rows, again: own.again, allowSubmit: own['allow-commits'] };
  const status = await callFromShell(flags, 'flow', args, onProgress);
  return status === 0 && isComplete ? 0 : 1;
}
