import fs from 'node:fs';
import path from 'node:path';
import { localFolder, type Machine, type System, thisMachine } from './machine';

interface Place {
  /** The user data folder, below the system's folder for application data. */
  data: string;
  /** Names on PATH on Linux, paths below Applications on macOS and below Program Files on Windows. */
  programs: string[];
  /** Where it looks for hosts, if not in `data` alone: folders like `data`, or on Windows keys below HKCU\Software. */
  hosts?: string[];
}

type Browser = { name: string; snap?: string; flatpak?: string } & Partial<Record<System, Place>>;

const app = (name: string) => [`${name}.app/Contents/MacOS/${name}`];
const CHROME_KEY = 'Google\\Chrome';

/** In the order that `--launch` prefers: Google's own builds come last, as they ignore `--load-extension`. */
const BROWSERS: Browser[] = [
  {
    name: 'Chromium',
    linux: { data: 'chromium', programs: ['chromium', 'chromium-browser'] },
    macos: { data: 'Chromium', programs: app('Chromium') },
    windows: { data: 'Chromium/User Data', programs: ['Chromium/Application/chrome.exe'], hosts: ['Chromium'] },
    snap: 'chromium',
    flatpak: 'org.chromium.Chromium',
  },
  {
    name: 'Edge',
    linux: { data: 'microsoft-edge', programs: ['microsoft-edge', 'microsoft-edge-stable'] },
    macos: { data: 'Microsoft Edge', programs: app('Microsoft Edge') },
    windows: {
      data: 'Microsoft/Edge/User Data',
      programs: ['Microsoft/Edge/Application/msedge.exe'],
      hosts: ['Microsoft\\Edge'],
    },
    flatpak: 'com.microsoft.Edge',
  },
  {
    name: 'Brave',
    linux: { data: 'BraveSoftware/Brave-Browser', programs: ['brave-browser', 'brave'] },
    macos: {
      data: 'BraveSoftware/Brave-Browser',
      programs: app('Brave Browser'),
      hosts: ['BraveSoftware/Brave-Browser', 'Google/Chrome'],
    },
    windows: {
      data: 'BraveSoftware/Brave-Browser/User Data',
      programs: ['BraveSoftware/Brave-Browser/Application/brave.exe'],
      hosts: ['BraveSoftware\\Brave-Browser', CHROME_KEY],
    },
    snap: 'brave',
    flatpak: 'com.brave.Browser',
  },
  {
    name: 'Vivaldi',
    linux: { data: 'vivaldi', programs: ['vivaldi', 'vivaldi-stable'] },
    macos: { data: 'Vivaldi', programs: app('Vivaldi') },
    windows: { data: 'Vivaldi/User Data', programs: ['Vivaldi/Application/vivaldi.exe'], hosts: [CHROME_KEY] },
    snap: 'vivaldi',
    flatpak: 'com.vivaldi.Vivaldi',
  },
  {
    // Arc runs one instance only, so `--launch` has no use for its program.
    name: 'Arc',
    macos: { data: 'Arc/User Data', programs: [] },
    windows: {
      data: 'Packages/TheBrowserCompany.Arc_ttt1ap7aakyb4/LocalCache/Local/Arc/User Data',
      programs: [],
      hosts: [CHROME_KEY, 'Chromium'],
    },
  },
  {
    name: 'Chrome',
    linux: { data: 'google-chrome', programs: ['google-chrome', 'google-chrome-stable'] },
    macos: { data: 'Google/Chrome', programs: app('Google Chrome') },
    windows: {
      data: 'Google/Chrome/User Data',
      programs: ['Google/Chrome/Application/chrome.exe'],
      hosts: [CHROME_KEY],
    },
    flatpak: 'com.google.Chrome',
  },
];

export interface KnownBrowser {
  name: string;
  userDataDir: string;
  hosts: string[];
  executable: string | undefined;
  found: boolean;
}

/** The browsers that exist for this system, installed or not. */
export function knownBrowsers(machine: Machine): KnownBrowser[] {
  const snaps = sandboxedBrowsers(machine).filter(({ sandbox }) => sandbox === 'Snap');
  return BROWSERS.flatMap(({ name, [machine.system]: place }) => {
    if (!place) return [];
    const userDataDir = path.join(localFolder(machine), place.data);
    // A Snap puts a program of the usual name on PATH.
    const programs = snaps.some((snap) => snap.name === name) ? [] : place.programs;
    const executable = programFolders(machine)
      .flatMap((folder) => programs.map((program) => path.join(folder, program)))
      .find((file) => fs.existsSync(file));
    // The folder alone proves nothing: other programs create it to register their own hosts.
    const found = executable !== undefined || fs.existsSync(path.join(userDataDir, 'Local State'));
    return [{ name, userDataDir, hosts: place.hosts ?? [place.data], executable, found }];
  });
}

export function findBrowserExecutable(machine = thisMachine()): string | undefined {
  return knownBrowsers(machine).find(({ executable }) => executable)?.executable;
}

/** These cannot start a program outside their sandbox, and so cannot start the relay. */
export function sandboxedBrowsers({ system, root, home }: Machine): { name: string; sandbox: 'Snap' | 'Flatpak' }[] {
  if (system !== 'linux') return [];
  const flatpakFolders = [path.join(root, 'var/lib/flatpak/app'), path.join(home, '.local/share/flatpak/app')];
  return BROWSERS.flatMap(({ name, snap, flatpak }) => [
    ...(snap && fs.existsSync(path.join(root, 'snap', snap, 'current')) ? [{ name, sandbox: 'Snap' as const }] : []),
    ...(flatpak && flatpakFolders.some((folder) => fs.existsSync(path.join(folder, flatpak)))
      ? [{ name, sandbox: 'Flatpak' as const }]
      : []),
  ]);
}

function programFolders(machine: Machine): string[] {
  const { system, root, home, env } = machine;
  if (system === 'macos') return [path.join(root, 'Applications'), path.join(home, 'Applications')];
  const folders =
    system === 'windows'
      ? [env.ProgramFiles, env['ProgramFiles(x86)'], localFolder(machine)]
      : (env.PATH ?? '').split(':');
  return folders.filter((folder): folder is string => Boolean(folder));
}
