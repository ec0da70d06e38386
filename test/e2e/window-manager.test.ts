// Under Openbox, with keys that come from the X server as a keyboard's do.
import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { PAGES, Person, requestWindow } from '../support/person';
import { until, useWorld } from '../support/world';

describe.skipIf(process.platform !== 'linux')('under a window manager', () => {
  const world = useWorld({ headed: true, windowManager: true });

  const xdotool = (...args: string[]) => execFileSync('xdotool', args, { env: world.screenEnv }).toString().trim();
  const focusedTitle = () => xdotool('getactivewindow', 'getwindowname');
  const panel = new Person(world, `${PAGES}panel.html`);
  const SHOP = `<title>Shop</title><button onclick="fetch('/pay', { method: 'POST' })">Pay now</button>`;
  const PAY = { steps: [{ action: 'click', target: 'Pay now' }], allowSubmit: true };

  async function tabTo(screen: Person, name: string): Promise<void> {
    const focused = () => screen.evaluate<string>(`document.hasFocus() ? document.activeElement.outerHTML : ''`);
    await until(async () => {
      const before = await focused();
      if (await screen.evaluate(`document.hasFocus() && document.activeElement.innerText.trim() === '${name}'`))
        return true;
      xdotool('key', before ? 'Tab' : 'F6');
      await until(async () => (await focused()) !== before, 1000);
      return false;
    }, 30_000);
    await screen.pointOf(name);
  }

  test('where there is no side panel, the shortcut opens the panel in a tab', async () => {
    await until(() => new Person(world, `${PAGES}welcome.html`).isOpen());
    await until(() => /about:blank/.test(focusedTitle()));
    await world.browser.inWorker('globalThis.sidePanel = chrome.sidePanel; chrome.sidePanel = undefined');
    xdotool('key', 'alt+shift+l');
    await panel.sees(/Timeline/);
    await until(() => /^Pillion/.test(focusedTitle()));
    await world.browser.inWorker('chrome.sidePanel = sidePanel; 0');
    await world.browser.closeTabs(panel.url);
    await until(async () => !(await panel.isOpen()));
  });

  test('the keyboard alone opens the side panel, pauses and resumes', async () => {
    xdotool('key', 'alt+shift+l');
    await panel.sees(/Timeline/);
    expect(await panel.evaluate('chrome.tabs.getCurrent()')).toBeUndefined();
    await tabTo(panel, 'Pause');
    xdotool('key', 'Return');
    await panel.sees(/^Paused/m);
    await panel.pointOf('Resume');
    xdotool('key', 'Return');
    await panel.sees(/^Connected/m);
  });

  test('a question takes the focus, leaves the side panel uncovered, and is answered by keys', async () => {
    const { agent, site } = await world.open(SHOP, { flags: ['--guard', 'ask', '--watch', 'follow'] });
    const call = agent.call('act', PAY);
    const question = await requestWindow(world, 'Pay now');
    await until(() => focusedTitle() === 'Pillion needs you');
    const browserRight = await world.browser.inWorker(
      `chrome.windows.getAll({ windowTypes: ['normal'] }).then(([{ left, width }]) => left + width)`,
    );
    const panelLeft = browserRight - (await panel.evaluate('innerWidth'));
    await until(async () => (await question.evaluate('screenX + outerWidth')) <= panelLeft);
    await tabTo(question, 'Allow once');
    xdotool('key', 'Return');
    await call;
    await until(() => site.writes().length === 1);
  });

  test('in the background nothing takes the focus, until Review raises the question', async () => {
    const { agent } = await world.open(SHOP, { flags: ['--guard', 'ask', '--watch', 'background'] });
    const before = await until(() => !/needs you/.test(focusedTitle()) && xdotool('getactivewindow'));
    const call = agent.attempt('act', PAY);
    await requestWindow(world, 'Pay now');
    await until(() => xdotool('search', '--onlyvisible', '--name', 'Pillion needs you'));
    expect(xdotool('getactivewindow')).toBe(before);
    await panel.click('Review');
    await until(() => focusedTitle() === 'Pillion needs you');
    xdotool('key', 'Escape');
    expect((await call).code).toBe('denied');
  });
});
