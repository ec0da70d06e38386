import type { Stage } from '../../support/stage';
import { Meter } from '../meter';
import { type Contender, firstGroup } from './contender';

const ref = (view: string, name: string) => firstGroup(new RegExp(`\\[(e\\d+) [a-z ]+: ${name}(?:\\]| =| \\()`), view);

export async function startPillion(stage: Stage): Promise<Contender> {
  const connect = () => stage.agent(['--watch', 'follow']);
  const meter = new Meter(await connect());
  const text = async (tool: string, args: Record<string, unknown>) => (await meter.call(tool, args)).text;
  let address = '';

  function arrive(url: string): Promise<string> {
    address = url;
    return text('navigate', { url });
  }

  return {
    id: 'pillion',
    meter,
    connect,
    pids: () => [meter.agent.pid, ...stage.relays()],
    evaluate: async (expression) => String(await stage.browser.evaluate(address, expression)),
    visit: (url) => arrive(url),
    arrive,
    // The whole view, as the peers give, though by default a repeat gives only the change.
    snapshot: () => text('snapshot', { diff: false }),
    article: () => text('read', {}),
    click: (view, name) => text('act', { steps: [{ action: 'click', target: ref(view, name) }] }),
    fill: (_, fields, submit) =>
      text('fill', {
        fields: fields.map(({ name, value }) => ({ target: name, value })),
        ...(submit && { submit, allowSubmit: true }),
      }),
    upload: (view, name, file) => text('fill', { fields: [{ target: ref(view, name), files: [file] }] }),
  };
}
