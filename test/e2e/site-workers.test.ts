// The workers that serve all tabs of a site, and what is heard of the person's own tabs for their sake.
import { beforeAll, expect, test } from 'vitest';
import { click } from '../fixtures/steps';
import { until, useWorld } from '../support/world';

const world = useWorld();
const DELETE = "fetch('/notes/4', { method: 'DELETE' })";
const POOF = { steps: [click('Poof')] };

beforeAll(() =>
  world.browser.inWorker(`{
    const event = chrome.webRequest.onBeforeRequest;
    const { addListener, removeListener } = event;
    globalThis.filters = new Map();
    event.addListener = (...args) => (filters.set(args[0], args[1]), addListener.apply(event, args));
    event.removeListener = (listener) => (filters.delete(listener), removeListener.call(event, listener));
    void 0;
  }`),
);

const heardInAnyTab = () =>
  world.browser.inWorker<string[]>('[...filters.values()].flatMap(({ tabId, types }) => (tabId ? [] : types))');

async function visit(html: string, worker = '') {
  const site = await world.site({ '/': html, '/worker.js': worker, '/notes/4': 'gone' });
  const agent = await world.agent();
  await agent.call('navigate', { url: site.url });
  return { agent, received: () => site.writes().map(({ method, path }) => `${method} ${path}`) };
}

test("on a site without them, only page loads are heard of in the person's tabs", async () => {
  const { agent } = await visit('<button>Poof</button>');
  await agent.call('act', POOF);
  expect(await heardInAnyTab()).toEqual(['main_frame']);
});

test("a service worker's write is held, and is listed when it goes", async () => {
  const { agent, received } = await visit(
    `<script>navigator.serviceWorker.register('/worker.js');
      navigator.serviceWorker.ready.then(({ active }) => {
        document.body.innerHTML = '<button>Poof</button>';
        document.body.firstChild.onclick = () => active.postMessage('');
      })</script>`,
    `onmessage = (event) => event.waitUntil(${DELETE})`,
  );
  await agent.call('act', { steps: [{ action: 'wait', target: 'Poof' }] });
  let { text } = await agent.attempt('act', POOF);
  await until(async () => /\bheld\b/.test(text) || void ({ text } = await agent.call('snapshot')));
  expect(received()).toEqual([]);
  expect((await agent.call('act', { resume: true, allowSubmit: true })).text).toContain('sent DELETE /notes/4 200');
  expect(received()).toEqual(['DELETE /notes/4']);
});

test("a shared worker's write, which the browser cannot pause, is listed", async () => {
  const { agent } = await visit(
    `<script>const { port } = new SharedWorker('/worker.js');
      port.onmessage = ({ data }) => {
        document.body.innerHTML = data;
        document.querySelector('button').onclick = () => port.postMessage('');
      }</script>`,
    `onconnect = ({ ports: [port] }) => {
      port.postMessage('<button>Poof</button>');
      port.onmessage = () => ${DELETE}.then(() => port.postMessage('<button>Gone</button>'));
    }`,
  );
  await agent.call('act', { steps: [{ action: 'wait', target: 'Poof' }] });
  const { text } = await agent.call('act', { steps: [click('Poof'), { action: 'wait', target: 'Gone' }] });
  expect(text).toContain('sent DELETE /notes/4');
});
