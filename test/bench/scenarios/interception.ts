// What the guard's interceptor costs a page: the same load in an agent's tab and in one of the person's.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Route } from '../../support/site';
import { until } from '../../support/until';
import { firstGroup } from '../contenders/contender';
import { repeat } from '../pages';
import type { Scenario } from './scenario';

const REQUESTS = 200;
/** Of the ordinary page. Only these are paused; pictures, scripts and styles are not. */
const FETCHES = 40;
const SLOWER_AT_MOST = 1.15;
/** On loopback a load is all processor time. Most sites are further away. */
const DISTANT_MS = 50;

function page(fetches: number): string {
  const tags = [
    '<img alt="" src="/part.svg?N">',
    '<script src="/part.js?N"></script>',
    '<link rel="stylesheet" href="/part.css?N">',
  ];
  const parts = repeat(REQUESTS - fetches, (i) => tags[i % tags.length]!.replace('N', String(i)));
  return `<h1>Busy page</h1><script>
    const fetched = Array.from({ length: ${fetches} }, (_, i) => fetch('/part.json?' + i).then((answer) => answer.text()));
    onload = () => Promise.all(fetched).then(() => fetch('/done?ms=' + performance.now()));
  </script>${parts}`;
}

export const interception: Scenario = {
  rows: {
    ownMs: { label: "Page of 200 requests, 40 by script, in the person's tab", unit: 'ms' },
    agentMs: { label: "The same, in an agent's tab", unit: 'ms', bar: { atMost: SLOWER_AT_MOST, timesRow: 'ownMs' } },
    floorMs: {
      label: "The same, in the person's tab with the browser's interception on and nothing to pause",
      unit: 'ms',
    },
    ownScriptMs: { label: "Page of 200 requests, all by script, in the person's tab", unit: 'ms' },
    agentScriptMs: {
      label: "The same with all by script, in an agent's tab",
      unit: 'ms',
      bar: { atMost: SLOWER_AT_MOST, timesRow: 'ownScriptMs' },
    },
    ownDistantMs: { label: `The first page, answered after ${DISTANT_MS} ms, in the person's tab`, unit: 'ms' },
    agentDistantMs: { label: "The same with the delay, in an agent's tab", unit: 'ms' },
  },
  pillionOnly: true,
  async prepare(stage) {
    let delayMs = 0;
    const fresh =
      (body: string): Route =>
      async (_, response) => {
        response.setHeader('cache-control', 'no-store');
        if (delayMs > 0) await sleep(delayMs);
        return body;
      };
    const site = await stage.site({
      '/mixed': page(FETCHES),
      '/scripted': page(REQUESTS),
      '/start': '<h1>Start</h1>',
      '/part.svg': fresh('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'),
      '/part.js': fresh(';'),
      '/part.css': fresh('p {}'),
      '/part.json': fresh('{}'),
    });

    /** The page starts its own load and times it, so that both tabs do the same work. */
    async function load(start: string, path: string): Promise<number> {
      site.requests.length = 0;
      await stage.browser.evaluate(start, `void setTimeout(() => location.assign('${path}'))`);
      const done = await until(() => site.requests.find((request) => request.path === '/done'));
      return Number(done.query.get('ms'));
    }

    async function inOwnTab(path: string, loadIt = load): Promise<number> {
      const url = `${site.other}/start`;
      const { targetId } = await stage.browser.send('Target.createTarget', { url });
      await until(() => stage.browser.evaluate(url, 'document.readyState === "complete" && document.title'));
      return loadIt(url, path).finally(() => stage.browser.send('Target.closeTarget', { targetId }));
    }

    /** What any program that pauses requests costs, before it does anything. */
    const loadIntercepted: typeof load = (start, path) =>
      stage.browser.withSession(start, async (session) => {
        await stage.browser.send('Fetch.enable', { patterns: [{ urlPattern: 'none' }] }, session);
        return load(start, path);
      });

    return [
      async (contender) => {
        // A tab gets slower with every page that it has shown, so both kinds of tab are new for each load.
        const inAgentsTab = async (path: string) => {
          const { text } = await contender.meter.call('tabs', { action: 'open', urls: [`${site.url}/start`] });
          // A step comes first, since the guard is then at its most watchful.
          await contender.meter.call('act', { steps: [{ action: 'click', target: 'Start' }] });
          const close = () => contender.meter.call('tabs', { action: 'close', tab: firstGroup(/^(t\d+)/, text) });
          return load(`${site.url}/start`, path).finally(close);
        };
        delayMs = 0;
        const near = {
          ownMs: await inOwnTab('/mixed'),
          agentMs: await inAgentsTab('/mixed'),
          floorMs: await inOwnTab('/mixed', loadIntercepted),
          ownScriptMs: await inOwnTab('/scripted'),
          agentScriptMs: await inAgentsTab('/scripted'),
        };
        delayMs = DISTANT_MS;
        return { ...near, ownDistantMs: await inOwnTab('/mixed'), agentDistantMs: await inAgentsTab('/mixed') };
      },
    ];
  },
};
