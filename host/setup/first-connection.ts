// The end of `install`: the step that only the person can take, and whether it has worked.
import { protocolMismatch } from '../ipc/discover';
import type { Greeting } from '../ipc/socket-protocol';
import { loadExtension, RELOAD_EXTENSION } from './advice';
import { appFolder, buildVersion } from './app-copy';
import { connectedBrowsers } from './checks/link';
import { pillionCommand } from './commands';
import type { Machine } from './machine';
import { type Finding, note, ok } from './report';

export async function* awaitExtension(
  machine: Machine,
  replacedVersion: string | undefined,
  waitSeconds: number,
): AsyncGenerator<Finding> {
  const installed = buildVersion(appFolder(machine));
  const isCurrent = (greeting: Greeting) => !protocolMismatch(greeting) && greeting.extension.version === installed;
  let [browser] = await connectedBrowsers(machine, 0, isCurrent);
  if (!browser) {
    yield replacedVersion
      ? note(`Replaced ${replacedVersion}.`, `${RELOAD_EXTENSION} If it is not there yet:\n${loadExtension(machine)}`)
      : note('One step is left.', loadExtension(machine));
  }
  if (!browser && waitSeconds > 0) {
    yield note(`Waiting up to ${waitSeconds} s for the extension to connect. Ctrl+C ends the wait and undoes nothing.`);
    [browser] = await connectedBrowsers(machine, waitSeconds * 1000, isCurrent);
  }
  yield browser
    ? ok(`The extension is connected in ${JSON.stringify(browser.profile.name)}. Pillion is ready.`)
    : note(`The extension has not connected yet. To check the whole link, run: ${pillionCommand(['doctor'], machine)}`);
}
