// Ways to break the link or a tab on purpose.
import { execFileSync } from 'node:child_process';
import { EXTENSION_URL } from './browser';
import type { Stage } from './stage';
import { until } from './until';

/** Resolves once the relay that was running has gone. */
async function breakLink(stage: Stage, fault: (relay: number) => unknown): Promise<void> {
  const relay = await until(() => stage.relays()[0]);
  await fault(relay);
  await until(() => !stage.relays().includes(relay));
}

export function killRelay(stage: Stage): Promise<void> {
  return breakLink(stage, (relay) => process.kill(relay, 'SIGKILL'));
}

/** It sleeps until an event comes, or its alarm half a minute later. */
export async function putWorkerToSleep(stage: Stage): Promise<void> {
  const { browser } = stage;
  const { targetId } = await until(() => browser.target(EXTENSION_URL, ['service_worker']));
  await breakLink(stage, () => browser.send('Target.closeTarget', { targetId }));
}

/** Opening a tab wakes it again. */
export async function stopWorker(stage: Stage): Promise<void> {
  const { browser } = stage;
  await putWorkerToSleep(stage);
  await browser.send('Target.closeTarget', await browser.send('Target.createTarget', { url: 'about:blank' }));
}

export function reloadExtension(stage: Stage): Promise<void> {
  return breakLink(stage, () => stage.browser.inWorker('void setTimeout(() => chrome.runtime.reload())'));
}

export async function crashTab({ browser }: Stage, urlPrefix: string): Promise<void> {
  await browser.withSession(urlPrefix, async (sessionId) => {
    let crashed = false;
    const note = (_: unknown, from: string) => (crashed ||= from === sessionId);
    browser.devtools.on('Inspector.targetCrashed', note);
    browser.send('Page.crash', undefined, sessionId).catch(() => undefined);
    await until(() => crashed).finally(() => browser.devtools.off('Inspector.targetCrashed', note));
  });
}

export async function discardTab({ browser }: Stage, url: string): Promise<void> {
  const find = `(await chrome.tabs.query({})).find((tab) => tab.url === ${JSON.stringify(url)})`;
  await until(() => browser.inWorker(`(async () => (await chrome.tabs.discard(${find}.id)).discarded)()`));
}

/** The running processes whose command line names this folder. */
export function processesUsing(folder: string): string[] {
  const lines = execFileSync('ps', ['-A', '-ww', '-o', 'args='], { encoding: 'utf8', maxBuffer: 2 ** 26 }).split('\n');
  return lines.filter((line) => line.includes(folder));
}
