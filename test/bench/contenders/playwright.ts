import fs from 'node:fs';
import path from 'node:path';
import { browserExecutable } from '../../../host/launch/executable';
import type { Stage } from '../../support/stage';
import { Meter } from '../meter';
import { type Contender, firstGroup } from './contender';
import { connectPeer, PEER_BROWSER_ARGS } from './peer-setup';

const ref = (view: string, name: string) => firstGroup(new RegExp(`"${name}".*?\\[ref=(\\w+)\\]`), view);

export async function startPlaywright(stage: Stage, viewport: string): Promise<Contender> {
  const config = stage.file(
    'playwright.json',
    JSON.stringify({ browser: { launchOptions: { args: PEER_BROWSER_ARGS } } }),
  );
  const flags = [
    '--headless',
    '--isolated',
    '--executable-path',
    browserExecutable(),
    '--viewport-size',
    viewport,
    '--config',
    config,
  ];
  const connect = () => connectPeer(stage, '@playwright/mcp', 'playwright-mcp', flags);
  const meter = new Meter(await connect());
  const text = async (tool: string, args?: Record<string, unknown>) => (await meter.call(tool, args)).text;
  const snapshot = () => text('browser_snapshot');

  /** After most actions the page is in a file. Reading that costs the agent a turn and tokens, but no time. */
  async function pageAfter(reply: string): Promise<string> {
    const file = /\[Snapshot\]\((.+)\)/.exec(reply)?.[1];
    if (!file) return snapshot();
    const page = fs.readFileSync(path.resolve(stage.dir, file), 'utf8');
    meter.count(`read ${file}`, page);
    return page;
  }

  const click = async (view: string, name: string) =>
    pageAfter(await text('browser_click', { target: ref(view, name) }));

  return {
    id: 'playwright',
    meter,
    connect,
    pids: () => [meter.agent.pid],
    evaluate: async (expression) =>
      JSON.parse(
        firstGroup(
          /^(".*")$/m,
          await text('browser_evaluate', { function: `async () => String(await (${expression}))` }),
        ),
      ),
    visit: (url) => text('browser_navigate', { url }),
    arrive: async (url) => pageAfter(await text('browser_navigate', { url })),
    snapshot,
    article: snapshot,
    click,
    async fill(view, fields, submit) {
      const reply = await text('browser_fill_form', {
        fields: fields.map((field) => ({ ...field, target: ref(view, field.name) })),
      });
      return submit ? click(view, submit) : pageAfter(reply);
    },
    async upload(view, name, file) {
      await text('browser_click', { target: ref(view, name) });
      await text('browser_file_upload', { paths: [file] });
    },
  };
}
