// A person at one page: real clicks and keys, which reach it as trusted input.
import fs from 'node:fs';
import path from 'node:path';
import axe from 'axe-core';
import { EXTENSION_URL } from './browser';
import type { Stage } from './stage';
import { until } from './until';

export const PAGES = `${EXTENSION_URL}extension/ui/`;

/** The narrowest that a side panel gets. */
const NARROW = 320;
const KEY_CODES: Record<string, number> = { Enter: 13, Tab: 9, Escape: 27, ' ': 32, ArrowUp: 38, ArrowDown: 40 };

export class Person {
  readonly #stage: Stage;
  readonly url: string;

  constructor(stage: Stage, url: string) {
    this.#stage = stage;
    this.url = url;
  }

  evaluate<T = any>(expression: string): Promise<T> {
    return this.#stage.browser.evaluate<T>(this.url, expression);
  }

  text(): Promise<string> {
    return this.evaluate('document.body.innerText');
  }

  sees(pattern: RegExp): Promise<string> {
    return until(async () => {
      const text = await this.text();
      if (!pattern.test(text)) throw new Error(`${pattern} is not in:\n${text}`);
      return text;
    });
  }

  /** The middle of the control with this text, label or id, once it is there and enabled. */
  pointOf(name: string): Promise<{ x: number; y: number }> {
    return until(() =>
      this.evaluate<{ x: number; y: number } | undefined>(`(() => {
        const control = [...document.querySelectorAll('button, a, input, textarea, summary, [id]')].find(
          (it) => [it.innerText.trim(), it.ariaLabel, it.id].includes(${JSON.stringify(name)}) && it.ariaDisabled !== 'true');
        control?.scrollIntoView({ block: 'nearest' });
        const box = control?.getBoundingClientRect();
        return box && { x: box.x + box.width / 2, y: box.y + box.height / 2 };
      })()`),
    );
  }

  async click(name: string, clicks = 1): Promise<void> {
    await this.clickAt(await this.pointOf(name), clicks);
  }

  async hover(name: string): Promise<void> {
    await this.#stage.browser.command(this.url, 'Input.dispatchMouseEvent', {
      type: 'mouseMoved',
      ...(await this.pointOf(name)),
    });
  }

  clickAt(point: { x: number; y: number }, clicks = 1): Promise<void> {
    return this.#input(async (session) => {
      for (let clickCount = 1; clickCount <= clicks; clickCount++) {
        const press = { ...point, button: 'left', clickCount } as const;
        await this.#stage.browser.send('Input.dispatchMouseEvent', { type: 'mousePressed', ...press }, session);
        await this.#stage.browser.send('Input.dispatchMouseEvent', { type: 'mouseReleased', ...press }, session);
      }
    });
  }

  press(...keys: string[]): Promise<void> {
    return this.#input(async (session) => {
      for (const key of keys) {
        const text = key === 'Enter' ? '\r' : key.length === 1 ? key : undefined;
        const event = { key, windowsVirtualKeyCode: KEY_CODES[key] };
        await this.#stage.browser.send('Input.dispatchKeyEvent', { type: 'keyDown', text, ...event }, session);
        await this.#stage.browser.send('Input.dispatchKeyEvent', { type: 'keyUp', ...event }, session);
      }
    });
  }

  type(text: string): Promise<void> {
    return this.press(...text.split(''));
  }

  async isOpen(): Promise<boolean> {
    return (await this.#stage.browser.targets()).some(({ url }) => url.startsWith(this.url));
  }

  /** What axe-core finds wrong with the page, in the light theme and the dark. */
  accessibilityFaults(): Promise<string[]> {
    const { browser } = this.#stage;
    return browser.withSession(this.url, async (session) => {
      const faults: string[] = [];
      await browser.send('Runtime.evaluate', { expression: `window.axe ?? (() => { ${axe.source} })()` }, session);
      for (const value of ['light', 'dark']) {
        const features = [
          { name: 'prefers-color-scheme', value },
          { name: 'prefers-reduced-motion', value: 'reduce' },
        ];
        await browser.send('Emulation.setEmulatedMedia', { features }, session);
        faults.push(
          ...(await this.evaluate<string[]>(`axe.run({ preload: false }).then(({ violations }) =>
            violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => '${value} ' + id + ': ' + html)))`)),
        );
      }
      return faults;
    });
  }

  /** The controls that are cut off at this width, and `page` if it scrolls sideways. A table may scroll in its own box. */
  #layoutFaults(width: number): Promise<string[]> {
    return this.#stage.browser.withSession(this.url, async (session) => {
      const size = { width, height: 640, deviceScaleFactor: 1, mobile: false };
      await this.#stage.browser.send('Emulation.setDeviceMetricsOverride', size, session);
      await until(() => this.evaluate(`innerWidth === ${width}`));
      return this.evaluate<string[]>(`[
        ...[document.documentElement, document.querySelector('main')].filter((it) => it.scrollWidth > it.clientWidth).map(() => 'page'),
        ...[...document.querySelectorAll('button, input, select')]
          .filter((it) => !it.closest('table') && it.getBoundingClientRect().right > document.documentElement.clientWidth)
          .map((it) => it.outerHTML),
      ]`);
    });
  }

  /** What axe and a narrow window find wrong. With SCREENS=FOLDER, it also leaves pictures there to look at. */
  async faults(name: string): Promise<string[]> {
    const { SCREENS } = process.env;
    if (SCREENS) {
      await this.#photograph(path.join(SCREENS, `${name}-light.png`), 'light', 480);
      await this.#photograph(path.join(SCREENS, `${name}-dark.png`), 'dark', NARROW);
    }
    return [...(await this.#layoutFaults(NARROW)), ...(await this.accessibilityFaults())];
  }

  #photograph(file: string, scheme: string, width: number): Promise<void> {
    const { browser } = this.#stage;
    return browser.withSession(this.url, async (session) => {
      const height = this.url.includes('request.html') ? 650 : 1000;
      await browser.send(
        'Emulation.setDeviceMetricsOverride',
        { width, height, deviceScaleFactor: 1, mobile: false },
        session,
      );
      await browser.send(
        'Emulation.setEmulatedMedia',
        { features: [{ name: 'prefers-color-scheme', value: scheme }] },
        session,
      );
      fs.writeFileSync(file, (await browser.send('Page.captureScreenshot', {}, session)).data, 'base64');
    });
  }

  /** Input that closes the page is never acknowledged. */
  async #input(send: (session: string) => Promise<void>): Promise<void> {
    const { browser } = this.#stage;
    let settled = false;
    const sent = browser.withSession(this.url, send).finally(() => {
      settled = true;
    });
    const closed = until(async () => settled || !(await this.isOpen()));
    await Promise.race([sent, closed]).catch(async (error: unknown) => {
      if (await this.isOpen()) throw error;
    });
  }
}

/** The windows in which the extension asks the person something, if their text includes `text`. */
export async function requestWindows(stage: Stage, text: string): Promise<Person[]> {
  const targets = (await stage.browser.targets()).filter(({ url }) => url.startsWith(`${PAGES}request.html`));
  const windows = targets.map(({ url }) => new Person(stage, url));
  const texts = await Promise.all(windows.map((window) => window.text().catch(() => '')));
  return windows.filter((_, index) => texts[index]?.includes(text));
}

export function requestWindow(stage: Stage, text: string): Promise<Person> {
  return until(async () => (await requestWindows(stage, text))[0]);
}

/** The panel in the active tab, which costs less than a headed browser. */
export async function openPanelTab(stage: Stage): Promise<Person> {
  const panel = new Person(stage, `${PAGES}panel.html`);
  await stage.browser.send('Target.createTarget', { url: panel.url });
  await panel.sees(/Timeline/);
  return panel;
}

/** Opens the browser's real side panel, by the button on the welcome page. */
export async function openSidePanel(stage: Stage): Promise<Person> {
  const welcome = new Person(stage, `${PAGES}welcome.html`);
  if (!(await welcome.isOpen()))
    await stage.browser.send('Target.createTarget', { url: welcome.url, background: true });
  await welcome.sees(/Open the side panel/);
  const expression = `document.querySelector('button.primary').click()`;
  await stage.browser.command(welcome.url, 'Runtime.evaluate', { expression, userGesture: true });
  const panel = new Person(stage, `${PAGES}panel.html`);
  await panel.sees(/Timeline/);
  return panel;
}
