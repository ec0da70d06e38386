import { beforeAll, expect, test } from 'vitest';
import type { Agent } from '../support/agent';
import { useWorld } from '../support/world';

const world = useWorld();
let agent: Agent;

beforeAll(async () => {
  agent = await world.agent();
});

async function look(html: string) {
  const site = await world.site({ '/': html });
  await agent.call('tabs', { action: 'open', urls: [`${site.url}/`] });
  const snapshot = (await agent.call('snapshot', { diff: false })).text;
  return { snapshot, read: async (format = 'text') => (await agent.call('read', { format })).text };
}

const OVER = 'position: absolute; inset: 0';

test('text that cannot be seen stays out, and text that only seems so stays in', async () => {
  const { snapshot, read } = await look(`<p style="color: #fdfdfd">unseen pale</p>
    <div style="background: navy"><div><p style="color: navy">unseen navy</p></div></div>
    <div style="opacity: .2"><p style="opacity: .1">unseen faded</p></div>
    <p>plain <span style="color: rgba(0, 0, 0, .01)">unseen clear</span></p>
    <div style="position: relative"><p>unseen covered</p><div style="${OVER}; background: white"></div></div>
    <div style="background: white; padding: 30px"><p style="position: absolute; margin: 0; z-index: -1">unseen behind</p></div>
    <div style="position: relative"><div style="${OVER}; background: teal"></div><p style="position: relative; color: white">shown on a box</p></div>
    <div style="background: linear-gradient(teal, navy)"><p style="color: white">shown on a gradient</p></div>
    <p style="color: white; text-shadow: 0 0 2px black">shown by its shadow</p>
    <div style="position: relative"><p>shown under a tint</p><div style="${OVER}; background: #0002"></div></div>`);
  for (const text of [snapshot, await read()]) {
    expect(text.match(/unseen \w+/g)).toBeNull();
    expect(text.match(/shown/g)).toHaveLength(4);
  }
});

test('drawings give their labels, marks and tables, and a chat is read from its top', async () => {
  const { snapshot, read } =
    await look(`<svg width="200" height="120"><rect width="50" height="90" aria-label="Cod: 412"/></svg>
    <svg width="200" height="120"><circle r="40"/></svg>
    <canvas>Too old a browser<table><tr><th>Fish<th>Kilos<tr><td>Hake<td>77</table></canvas>
    <div style="display: flex; flex-direction: column-reverse"><p>Later word</p><p>Earlier word</p></div>`);
  for (const text of [snapshot, await read()]) {
    expect(text).toMatch(/Cod: 412[^]*Hake.*77[^]*Earlier word\s+Later word/);
    expect(text).toContain('screenshot');
    expect(text).not.toContain('Too old');
  }
});

test('headings in a table of their own are read with their rows, and order and open rows are shown', async () => {
  const { snapshot, read } = await look(`<div><div><table><thead><tr><th aria-sort="ascending">Net<th>Mesh</table></div>
    <div style="overflow: auto"><table><tr aria-expanded="false"><td>Drift<td>40<tr><td>Seine<td>12</table></div></div>`);
  expect(snapshot).toMatch(/Net \(sorted ascending\)[^]*row collapsed: Drift/);
  expect(await read('table')).toContain('[{"columns":["Net","Mesh"],"rows":[\n["Drift","40"],\n["Seine","12"]\n]}]');
});

test('controls with no role get a ref each, and a name that means something or none', async () => {
  const box = 'display: inline-block; width: 18px; height: 18px; cursor: pointer';
  const { snapshot } = await look(`<style>.trash { background: url(/img/bin.png) }</style>
    <div><div tabindex="-1">log.txt</div><div tabindex="0">map.png</div></div>
    <div style="cursor: pointer"><span onclick="">Port</span> <span onclick="">Starboard</span></div>
    <p><span class="trash" style="${box}"></span> <span id="xqzrtb" style="${box}"></span></p>
    <p>Volume</p><div style="position: relative; width: 150px; height: 8px"><b tabindex="0" style="position: absolute; width: 14px; height: 14px"></b></div>
    <button>&#x200f;שלח&#x200e;</button>`);
  const names = [...snapshot.matchAll(/\[e\d+ (?:clickable|button): ?([^\]]*)\]/g)].map(([, name]) => name);
  expect(names).toEqual(['log.txt', 'map.png', 'Port', 'Starboard', 'bin', '', 'Volume handle', 'שלח']);
});

test('quirks: the ports of a diagram, and a placeholder kept in data', async () => {
  const { snapshot } =
    await look(`<div style="cursor: move; width: 120px">Pump<div class="dot source" style="cursor: crosshair; width: 9px; height: 9px"></div></div>
    <div contenteditable><p data-placeholder="Write the log"><br></p></div>`);
  expect(snapshot).toMatch(/draggable: Pump\][^]*port: source\][^]*textbox: Write the log/);
});
