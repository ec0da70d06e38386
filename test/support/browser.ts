// The person's browser, as tests see it: through a DevTools pipe of their own, of which Pillion knows nothing.
import { EXTENSION_ID } from '#shared/protocol/identity';
import { type BrowserOptions, type BrowserProcess, startBrowser } from '../../host/launch/browser-process';
import type { DevToolsPipe, Method, Params, Result } from '../../host/launch/devtools-pipe';
import { browserExecutable } from '../../host/launch/executable';

export const EXTENSION_URL = `chrome-extension://${EXTENSION_ID}/`;

export const LOOPBACK_ONLY = [
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE *.localhost, EXCLUDE 127.0.0.1',
  '--disable-quic',
  '--disable-gpu',
  '--password-store=basic',
  '--use-mock-keychain',
];

const TARGET_TYPES = ['page', 'iframe', 'service_worker'];

/** It attaches to a target only for the length of a command, so it changes neither focus nor dialogs. */
export class TestBrowser {
  readonly #process: BrowserProcess;
  readonly pid: number;
  readonly devtools: DevToolsPipe;

  static async start(options: Omit<BrowserOptions, 'executable'>): Promise<TestBrowser> {
    const extraArgs = [...LOOPBACK_ONLY, ...(options.extraArgs ?? [])];
    return new TestBrowser(await startBrowser({ ...options, executable: browserExecutable(), extraArgs }));
  }

  private constructor(started: BrowserProcess) {
    this.#process = started;
    this.pid = started.pid;
    this.devtools = started.devtools;
  }

  send<M extends Method>(method: M, params?: Params<M>, sessionId?: string): Promise<Result<M>> {
    return this.devtools.send(method, params, sessionId);
  }

  async targets() {
    return (await this.send('Target.getTargets')).targetInfos;
  }

  /** The target at exactly this address, or else one whose address starts so. Pages come before frames and workers. */
  async target(urlPrefix: string, types = TARGET_TYPES) {
    const targets = await this.targets();
    const matches = types.flatMap((type) => targets.filter((it) => it.type === type && it.url.startsWith(urlPrefix)));
    const target = matches.find(({ url }) => url === urlPrefix) ?? matches[0];
    if (!target) throw new Error(`Nothing is open at ${urlPrefix}, only: ${targets.map(({ url }) => url).join(' ')}`);
    return target;
  }

  /** For commands whose effect lasts only while attached. */
  async withSession<T>(urlPrefix: string, work: (sessionId: string) => Promise<T>): Promise<T> {
    const { targetId } = await this.target(urlPrefix);
    const { sessionId } = await this.send('Target.attachToTarget', { targetId, flatten: true });
    try {
      return await work(sessionId);
    } finally {
      await this.send('Target.detachFromTarget', { sessionId }).catch(() => undefined);
    }
  }

  command<M extends Method>(urlPrefix: string, method: M, params?: Params<M>): Promise<Result<M>> {
    return this.withSession(urlPrefix, (sessionId) => this.send(method, params, sessionId));
  }

  async evaluate<T = any>(urlPrefix: string, expression: string): Promise<T> {
    const params = { expression, awaitPromise: true, returnByValue: true };
    const { result, exceptionDetails: thrown } = await this.command(urlPrefix, 'Runtime.evaluate', params);
    if (thrown) throw new Error(`${expression} threw ${thrown.exception?.description ?? thrown.text}`);
    return result.value as T;
  }

  /** Evaluates in the extension's service worker. */
  async inWorker<T = any>(expression: string): Promise<T> {
    return this.evaluate<T>((await this.target(EXTENSION_URL, ['service_worker'])).url, expression);
  }

  async closeTabs(...urlPrefixes: string[]): Promise<void> {
    for (const { type, url, targetId } of await this.targets()) {
      if (type !== 'page' || !urlPrefixes.some((prefix) => url.startsWith(prefix))) continue;
      await this.send('Target.closeTarget', { targetId }).catch(() => undefined);
    }
  }

  stop(): Promise<void> {
    return this.#process.stop();
  }
}
