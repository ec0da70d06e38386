// A temporary home with Pillion installed and a browser running on it. Scripts use it as it is; tests use `useWorld`.
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { isRunning } from '../../host/ipc/process';
import { readRecords } from '../../host/ipc/records';
import { type Agent, type AgentOptions, connectAgent } from './agent';
import { TestBrowser } from './browser';
import { type Display, startDisplay, startWindowManager } from './display';
import { BIN, EXTENSION } from './paths';
import { type Routes, type Site, type SiteOptions, startSite } from './site';
import { until } from './until';

export interface StageOptions {
  headed?: boolean;
  /** For a headed browser on Linux. */
  windowManager?: boolean;
  /** The files of a second extension to load. */
  otherExtension?: Record<string, string>;
  browserArgs?: string[];
  /** With false, nothing is installed or started. */
  browser?: boolean;
}

/** Without developer mode, an unpacked extension does not come back from a reload. */
const PREFERENCES = JSON.stringify({ extensions: { ui: { developer_mode: true } } });

function write(file: string, content: string | Uint8Array): string {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, content);
  return file;
}

export class Stage {
  readonly home = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'pillion-')));
  /** The folder that agents may read and write. */
  readonly dir = path.join(this.home, 'files');
  readonly env = {
    PATH: process.env.PATH ?? '',
    HOME: this.home,
    PILLION_HOME: path.join(this.home, 'state'),
    PILLION_BROWSER: process.env.PILLION_BROWSER ?? '',
  };
  browser!: TestBrowser;
  readonly #options: StageOptions;
  readonly #cleanUps: (() => unknown)[] = [];
  #display: Display | undefined;

  constructor(options: StageOptions = {}) {
    this.#options = options;
    fs.mkdirSync(this.dir);
  }

  /** For programs that should share the headed browser's screen. */
  get screenEnv(): Record<string, string> {
    return { ...this.env, ...this.#display?.env };
  }

  async start(): Promise<this> {
    if (this.#options.browser === false) return this;
    if (this.#options.headed) this.#display = await startDisplay();
    if (this.#display && this.#options.windowManager) await startWindowManager(this.#display);
    this.browser = await this.#startOn(await this.#install('profile'));
    return this;
  }

  async stop(): Promise<void> {
    await this.cleanUpTo(0);
    await this.browser?.stop();
    this.#display?.stop();
    await fs.promises.rm(this.home, { recursive: true, force: true, maxRetries: 10 });
  }

  async restartBrowser(): Promise<void> {
    await this.browser.stop();
    this.browser = await this.#startOn(path.join(this.home, 'profile'));
  }

  /** Another profile, linked to the same home. */
  async secondBrowser(): Promise<TestBrowser> {
    const browser = await this.#startOn(await this.#install('second-profile'));
    this.#cleanUps.push(() => browser.stop());
    return browser;
  }

  /** The process ids of the live relays, newest first. */
  relays(): number[] {
    return readRecords(path.join(this.env.PILLION_HOME, 'run'))
      .map(({ pid }) => pid)
      .filter(isRunning);
  }

  file(name: string, content: string | Uint8Array): string {
    return write(path.join(this.dir, name), content);
  }

  async site(routes: Routes, options?: SiteOptions): Promise<Site> {
    const site = await startSite(routes, options);
    this.#cleanUps.push(async () => {
      await this.browser?.closeTabs(`${site.url}/`, `${site.other}/`).catch(() => undefined);
      site.close();
    });
    return site;
  }

  async agent(flags: string[] = [], options: AgentOptions = {}): Promise<Agent> {
    const unless = (given: unknown, ...flag: string[]) => (given ? [] : flag);
    const defaults = [
      ...unless(flags.includes('--guard') || flags.includes('--allow-submit'), '--guard', 'trust'),
      ...unless(flags.includes('--watch'), '--watch', 'background'),
      ...unless(flags.includes('--allow-dir') || options.roots, '--allow-dir', this.dir),
    ];
    const agent = await connectAgent([...defaults, ...flags], { ...options, env: { ...this.env, ...options.env } });
    this.#cleanUps.push(agent.close);
    return agent;
  }

  /** A site, an agent, and the agent's first look at `/`. */
  async open(pages: string | Routes, { script, flags }: SiteOptions & { flags?: string[] } = {}) {
    const routes = typeof pages === 'string' ? { '/': pages } : pages;
    const [site, agent] = await Promise.all([this.site(routes, { script }), this.agent(flags)]);
    const arrival = await agent.call('navigate', { url: `${site.url}/` });
    const evaluate = <T = any>(expression: string) => this.browser.evaluate<T>(`${site.url}/`, expression);
    return { site, agent, arrival, evaluate };
  }

  /** Runs the command line. */
  pillion(...args: string[]): Promise<{ status: number; stdout: string; stderr: string }> {
    return new Promise((resolve) => {
      const child = execFile(process.execPath, [BIN, ...args], { env: this.env, cwd: this.dir }, (_, stdout, stderr) =>
        resolve({ status: child.exitCode ?? -1, stdout, stderr }),
      );
      child.stdin?.end();
    });
  }

  /** Gives a mark for `cleanUpTo`, which closes the sites, tabs, agents and second browser made since. */
  mark(): number {
    return this.#cleanUps.length;
  }

  async cleanUpTo(mark: number): Promise<void> {
    await Promise.all(this.#cleanUps.splice(mark).map(async (cleanUp) => cleanUp()));
  }

  async #install(name: string): Promise<string> {
    const profile = path.join(this.home, name);
    write(path.join(profile, 'Default', 'Preferences'), PREFERENCES);
    const { status, stdout, stderr } = await this.pillion('install', '--user-data-dir', profile, '--no-clients');
    if (status !== 0) throw new Error(`pillion install failed; has \`npm run build\` run?\n${stdout}${stderr}`);
    return profile;
  }

  async #startOn(userDataDir: string): Promise<TestBrowser> {
    const { headed, otherExtension, browserArgs } = this.#options;
    const other = path.join(this.home, 'other-extension');
    for (const [name, text] of Object.entries(otherExtension ?? {})) write(path.join(other, name), text);
    const earlier = this.relays();
    const browser = await TestBrowser.start({
      userDataDir,
      extensions: otherExtension ? [EXTENSION, other] : [EXTENSION],
      headless: !headed,
      env: this.screenEnv,
      extraArgs: browserArgs,
    });
    try {
      await until(() => this.relays().some((pid) => !earlier.includes(pid)), 30_000);
    } catch {
      await browser.stop();
      throw new Error('The extension never started its relay. Its service worker may be throwing at start.');
    }
    return browser;
  }
}
