import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { parseHost } from '#shared/policy/hosts';
import { messageOf } from '#shared/protocol/errors';
import { GUARD_MODES, type Settings } from '#shared/protocol/settings';
import { PROFILES, type Profile } from '#shared/tools/catalog';
import { expandHome } from '../files/confine';
import { readSecretsFile } from '../files/secrets-file';
import { UsageError } from '../usage';

export interface LaunchFlags {
  headless: boolean;
  browserPath: string | undefined;
}

export interface Flags {
  settings: Settings;
  profile: Profile;
  allowDirs: string[];
  secretsFile: string | undefined;
  browserName: string | undefined;
  launch: LaunchFlags | undefined;
  session: string | undefined;
  register: boolean;
  positionals: string[];
}

const OPTIONS = {
  guard: { type: 'string' },
  'allow-submit': { type: 'boolean' },
  watch: { type: 'string', default: 'follow' },
  'allow-dir': { type: 'string', multiple: true },
  // A desktop bundle's settings can only be appended as bare words.
  'allow-dirs': { type: 'boolean' },
  'allow-hosts': { type: 'string', multiple: true },
  'block-hosts': { type: 'string', multiple: true },
  secrets: { type: 'string' },
  'allow-eval': { type: 'boolean', default: false },
  profile: { type: 'string', default: 'browse' },
  browser: { type: 'string' },
  launch: { type: 'boolean' },
  headless: { type: 'boolean', default: false },
  'browser-path': { type: 'string' },
  session: { type: 'string' },
  register: { type: 'boolean', default: false },
} as const;

function oneOf<Choice extends string>(flag: string, given: string, choices: readonly Choice[]): Choice {
  const choice = choices.find((each) => each === given);
  if (!choice) throw new UsageError(`${flag} cannot be "${given}". Use one of: ${choices.join(', ')}.`);
  return choice;
}

/** A rule that silently matched nothing would protect nothing. */
function hostList(flag: string, lists: string[] | undefined): string[] {
  const entries = (lists ?? []).flatMap((list) => list.split(/[\s,;]+/)).filter(Boolean);
  if (lists && !entries.length) throw new UsageError(`${flag} needs at least one host, such as example.org.`);
  return entries.map((entry) => {
    const host = parseHost(entry);
    if (!host)
      throw new UsageError(
        `${flag}: "${entry}" is not a host name, such as example.org. Ranges of addresses are not supported.`,
      );
    return host;
  });
}

function allowedFolder(given: string): string {
  if (!given) throw new UsageError('--allow-dir needs a folder.');
  const folder = path.resolve(expandHome(given));
  if (!fs.existsSync(folder)) console.error(`pillion: --allow-dir ${folder} does not exist yet.`);
  return folder;
}

function parse(args: string[]) {
  try {
    return parseArgs({ args, options: OPTIONS, allowPositionals: true });
  } catch (error) {
    throw new UsageError(messageOf(error).replace(/ To specify a positional.*/s, ''));
  }
}

export function parseFlags(args: string[], env = process.env): Flags {
  const { values, positionals } = parse(args);
  const { launch, headless, 'browser-path': browserPath, 'allow-submit': allowSubmit } = values;
  if (!launch && (headless || browserPath)) throw new UsageError('--headless and --browser-path need --launch.');
  if (launch && values.browser)
    throw new UsageError('--browser picks a running browser, so it cannot go with --launch.');
  if (allowSubmit && (values.guard ?? 'off') !== 'off') {
    throw new UsageError(`--allow-submit means --guard off, so it cannot go with --guard ${values.guard}.`);
  }
  const guard = values.guard ?? (allowSubmit ? 'off' : env.PILLION_GUARD || (launch ? 'trust' : 'ask'));
  const secretsFile = values.secrets && path.resolve(expandHome(values.secrets));
  return {
    settings: {
      guard: oneOf(values.guard === undefined ? 'PILLION_GUARD' : '--guard', guard, GUARD_MODES),
      watch: oneOf('--watch', values.watch, ['follow', 'background']),
      allowHosts: hostList('--allow-hosts', values['allow-hosts']),
      blockHosts: hostList('--block-hosts', values['block-hosts']),
      allowEval: values['allow-eval'],
      secrets: secretsFile ? readSecretsFile(secretsFile) : [],
    },
    profile: oneOf('--profile', values.profile, PROFILES),
    allowDirs: [...(values['allow-dir'] ?? []), ...(values['allow-dirs'] ? positionals : [])].map(allowedFolder),
    secretsFile,
    browserName: values.browser,
    launch: launch ? { headless, browserPath } : undefined,
    session: values.session,
    register: values.register,
    positionals: values['allow-dirs'] ? [] : positionals,
  };
}
