import { browserExecutable } from '../../../host/launch/executable';
import type { Stage } from '../../support/stage';
import { Meter } from '../meter';
import { type Contender, firstGroup } from './contender';
import { connectPeer, PEER_BROWSER_ARGS } from './peer-setup';

const uid = (view: string, name: string) =>
  firstGroup(new RegExp(`uid=(\\S+) (?:textbox|combobox|checkbox|button) " ?${name} ?"`), view);

export async function startDevtools(stage: Stage, viewport: string): Promise<Contender> {
  const flags = [
    '--headless',
    '--isolated',
    '--no-usage-statistics',
    '--no-performance-crux',
    `--executablePath=${browserExecutable()}`,
    `--viewport=${viewport}`,
    `--filesystemRoot=${stage.dir}`,
    ...PEER_BROWSER_ARGS.map((arg) => `--chromeArg=${arg}`),
  ];
  const connect = () => connectPeer(stage, 'chrome-devtools-mcp', 'chrome-devtools-mcp', flags);
  const meter = new Meter(await connect());
  const text = async (tool: string, args?: Record<string, unknown>) =>
    (await meter.call(tool, { pageId: 1, ...args })).text;
  const snapshot = () => text('take_snapshot');
  const visit = (url: string) => text('navigate_page', { url });
  const click = (view: string, name: string) => text('click', { uid: uid(view, name), includeSnapshot: true });

  return {
    id: 'devtools',
    meter,
    connect,
    pids: () => [meter.agent.pid],
    evaluate: async (expression) =>
      JSON.parse(
        firstGroup(
          /^(".*")$/m,
          await text('evaluate_script', { function: `async () => String(await (${expression}))` }),
        ),
      ),
    visit,
    arrive: (url) => visit(url).then(snapshot),
    snapshot,
    article: snapshot,
    click,
    async fill(view, fields, submit) {
      const elements = fields.map(({ name, value }) => ({ uid: uid(view, name), value }));
      const reply = await text('fill_form', { elements, ...(!submit && { includeSnapshot: true }) });
      return submit ? click(view, submit) : reply;
    },
    upload: (view, name, file) => text('upload_file', { uid: uid(view, name), filePaths: [file] }),
  };
}
