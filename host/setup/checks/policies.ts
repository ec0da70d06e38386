// Browser policies that an administrator may have set, and that keep Pillion from working.
import path from 'node:path';
import { readIfReadable, namesIn } from '../disk';
import type { Machine } from '../machine';
import { type Finding, note } from '../report';

const STOPS_HOST = 'can keep the browser from starting Pillion';
const STOPS_DEBUGGER =
  'makes Chrome 155 and later refuse its debugger, so input is made in-page and the guard is weaker';

/** Each pattern fits JSON, a property list and the output of reg.exe, and leaves out the harmless value. */
const POLICIES = [
  { name: 'NativeMessagingBlocklist', pattern: /NativeMessagingBlocklist(?!":\s*\[\s*\])/, effect: STOPS_HOST },
  {
    name: 'NativeMessagingUserLevelHosts',
    pattern: /NativeMessagingUserLevelHosts(?!":\s*true|\s+REG_DWORD\s+0x1)/,
    effect: STOPS_HOST,
  },
  { name: 'runtime_blocked_hosts', pattern: /runtime_blocked_hosts(?!":\s*\[\s*\])/, effect: STOPS_DEBUGGER },
  {
    name: 'DisableScreenshots',
    pattern: /DisableScreenshots(?!":\s*false|\s+REG_DWORD\s+0x0)/,
    effect: STOPS_DEBUGGER,
  },
];

const FOLDERS = {
  linux: ['chromium', 'opt/chrome', 'opt/edge', 'brave'].map((browser) => `etc/${browser}/policies/managed`),
  macos: ['Library/Managed Preferences'],
};
const REGISTRY_KEYS = ['HKLM', 'HKCU'].flatMap((hive) =>
  ['Google\\Chrome', 'Chromium', 'Microsoft\\Edge', 'BraveSoftware\\Brave'].map(
    (browser) => `${hive}\\Software\\Policies\\${browser}`,
  ),
);

function policyTexts(machine: Machine): { source: string; text: string }[] {
  if (machine.system === 'windows')
    return REGISTRY_KEYS.map((key) => ({ source: key, text: machine.run('reg.exe', ['query', key, '/s']).output }));
  return FOLDERS[machine.system]
    .map((folder) => path.join(machine.root, folder))
    .flatMap((folder) => namesIn(folder).map((name) => path.join(folder, name)))
    .map((file) => ({ source: file, text: readIfReadable(file)?.toString() ?? '' }));
}

export function checkPolicies(machine: Machine): Finding[] {
  return policyTexts(machine).flatMap(({ source, text }) =>
    POLICIES.filter(({ pattern }) => pattern.test(text)).map(({ name, effect }) =>
      note(
        `The browser policy ${name} is set in ${source}. It ${effect}.`,
        'chrome://policy shows its value. Only an administrator can change it.',
      ),
    ),
  );
}
