import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import type { Answer } from '../support/agent';
import { until, useWorld } from '../support/world';

const world = useWorld({
  headed: true,
  browserArgs: ['--force-device-scale-factor=1.5'],
  otherExtension: {
    'manifest.json': JSON.stringify({
      manifest_version: 3,
      name: 'Frames the page',
      version: '1',
      content_scripts: [{ matches: ['http://127.0.0.1/*framed*'], js: ['frame.js'] }],
      web_accessible_resources: [{ resources: ['frame.html'], matches: ['<all_urls>'] }],
    }),
    'frame.js': `document.body.append(Object.assign(document.createElement('iframe'), { hidden: true, src: chrome.runtime.getURL('frame.html') }))`,
    'frame.html': '',
  },
});

/** The size of a picture, and how many of its pixels are pure magenta, and where. */
function inspect({ image }: Pick<Answer, 'image'>) {
  return world.browser.inWorker<{ width: number; height: number; count: number; x: number; y: number }>(`(async () => {
    const bytes = Uint8Array.from(atob('${image!.data}'), (letter) => letter.charCodeAt(0));
    const bitmap = await createImageBitmap(new Blob([bytes]));
    const pen = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d');
    pen.drawImage(bitmap, 0, 0);
    const pixels = new Uint32Array(pen.getImageData(0, 0, bitmap.width, bitmap.height).data.buffer);
    const found = [...pixels.keys()].filter((at) => (pixels[at] & 0xe0e0e0) === 0xe000e0);
    const mean = (values) => Math.round(values.reduce((sum, value) => sum + value, 0) / values.length);
    const { width, height } = bitmap;
    return { width, height, count: found.length, x: mean(found.map((at) => at % width)), y: mean(found.map((at) => Math.floor(at / width))) };
  })()`);
}

const spot = (top: number) =>
  `<div style="position:absolute;left:310px;top:${top}px;width:10px;height:10px;background:#f0f" onclick="hits++"></div>`;
const board = (top: number) =>
  `<!doctype html><script>hits = 0</script><div id="board" style="position:relative;margin:40px auto;width:400px;height:${top + 60}px">${spot(top)}</div>`;

test.for([
  { name: 'the viewport', top: 120, args: {} },
  { name: 'an element', top: 120, args: { scope: 'css=#board' } },
  { name: 'an element taller than the viewport', top: 1900, args: { scope: 'css=#board' } },
  { name: 'the full page', top: 1900, args: { fullPage: true } },
])('a pixel of $name is a target, at any zoom', async ({ top, args }) => {
  const { site, agent, evaluate } = await world.open(board(top));
  for (const [round, zoom] of [0.8, 1.5, 1].entries()) {
    await world.browser.inWorker(
      `chrome.tabs.query({ url: '${site.url}/' }).then(([tab]) => chrome.tabs.setZoom(tab.id, ${zoom}))`,
    );
    await until(async () => Math.abs((await evaluate('devicePixelRatio')) - 1.5 * zoom) < 0.01);
    const { x, y, width, height } = await inspect(await agent.call('screenshot', args));
    expect(Math.max(width, height)).toBeLessThanOrEqual(1568);
    await agent.call('act', { steps: [{ action: 'click', target: `xy=${x},${y}` }] });
    expect(await evaluate('hits')).toBe(round + 1);
  }
});

test('private values are covered, in frames too, and the page is left as it was', async () => {
  const secrets = path.join(world.home, 'secrets');
  fs.writeFileSync(secrets, '[127.0.0.1]\nKEY=harbour-key-77', { mode: 0o600 });
  const style = '<style>input, b { color: #f0f; font: bold 30px sans-serif }</style>';
  const { agent, evaluate } = await world.open(
    {
      '/': `${style}<center><input id="card" autocomplete="cc-number" value="4242 4242"><p><b>Card 4242 4242</b><p>Key: <b>harbour-<i>key</i>-77</b></p>
        <iframe src="{{other}}/inner" width="500"></iframe><input id="plain"><p style="margin-top:1500px"><b>harbour-key-77</b></p>
        <b style="position:fixed;right:0;bottom:0">harbour-key-77</b>`,
      '/inner': `${style}<input autocomplete="one-time-code" value="904417">`,
    },
    { flags: ['--secrets', secrets] },
  );
  for (const args of [{}, { fullPage: true }])
    expect((await inspect(await agent.call('screenshot', args))).count).toBe(0);
  expect(await evaluate('card.getAnimations().length')).toBe(0);
  await evaluate('plain.value = "Oslo"');
  expect((await inspect(await agent.call('screenshot'))).count).toBeGreaterThan(50);
});

test('labels list the controls that are on show, and no others', async () => {
  const { agent, arrival } = await world.open({
    '/': `<button>Near</button><iframe src="{{other}}/inner"></iframe><div style="position:relative"><button>Under</button>
      <div style="position:absolute;inset:0;background:white"></div></div><p style="margin-top:3000px"><button>Far</button>`,
    '/inner': '<a href="/">Framed</a><p style="margin-top:400px"><a href="/">Scrolled away</a>',
  });
  const labelled = await agent.call('screenshot', { labels: true });
  expect(labelled.text.match(/\[e\d+ .*?\]/g)).toEqual([
    `[${arrival.ref('Near')} button: Near]`,
    `[${arrival.ref('Framed')} Framed]`,
  ]);
  expect((await agent.call('screenshot', { labels: true, fullPage: true })).text).toContain('Far');
});

test('a saved picture keeps the size that the reply cannot', async () => {
  const { agent } = await world.open(board(5000));
  const saveTo = path.join(world.dir, 'board.png');
  const reply = await agent.call('screenshot', { fullPage: true, saveTo });
  expect(reply.text).toContain(saveTo);
  expect((await inspect(reply)).height).toBe(1568);
  expect(fs.readFileSync(saveTo).readUInt32BE(20)).toBe(5140);
});

test('without the debugger, a tab on show is still pictured, and a hidden one is refused', async () => {
  const site = await world.site({ '/framed': board(50) });
  const agent = await world.agent();
  await agent.call('navigate', { url: `${site.url}/framed` });
  await until(async () => (await agent.attempt('screenshot')).code === 'unsupported');
  await world.browser.inWorker(
    `chrome.tabs.query({ url: '${site.url}/framed' }).then(([tab]) => chrome.tabs.update(tab.id, { active: true }))`,
  );
  for (let shot = 0; shot < 3; shot++)
    expect((await inspect(await agent.call('screenshot'))).count).toBeGreaterThan(50);
});
