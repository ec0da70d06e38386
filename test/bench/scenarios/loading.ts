import { setTimeout as sleep } from 'node:timers/promises';
import type { Route } from '../../support/site';
import { until } from '../../support/until';
import type { Contender } from '../contenders/contender';
import { repeat } from '../pages';
import { expectIn, type Scenario } from './scenario';

const SLOW_PAGE_MS = 1000;
const MEDIA_MS = 100;
const MEDIA_KIB = 256;

export const start: Scenario = {
  rows: { ms: { label: 'Start to `initialize`', unit: 'ms', bar: { times: 3, rivals: ['playwright'] } } },
  prepare: async () => [
    async (contender) => {
      const { ms, result: agent } = await contender.meter.measure(() => contender.connect());
      await agent.close();
      return { ms };
    },
  ],
};

export const media: Scenario = {
  rows: {
    plainSize: { label: 'Gallery page: media fetched', unit: 'KiB' },
    blockedSize: { label: 'Gallery page, media blocked: media fetched', unit: 'KiB', bar: { atMost: 0 } },
    plainMs: { label: 'Gallery page: until loaded', unit: 'ms' },
    blockedMs: { label: 'Gallery page, media blocked: until loaded', unit: 'ms' },
  },
  pillionOnly: true,
  async prepare(stage) {
    const picture = `<svg xmlns="http://www.w3.org/2000/svg" width="90" height="60"/>`.padEnd(MEDIA_KIB * 1024);
    const slowFile: Route = (_, response) => {
      response.setHeader('cache-control', 'no-store');
      return sleep(MEDIA_MS, picture);
    };
    const gallery = `<h1>Gallery</h1>${repeat(48, (i) => `<img alt="" src="/picture.svg?${i}">`)}<video preload="auto" src="/film.mp4"></video>`;
    const site = await stage.site({ '/gallery': gallery, '/picture.svg': slowFile, '/film.mp4': slowFile });

    async function load(contender: Contender) {
      site.requests.length = 0;
      expectIn(await contender.arrive(`${site.url}/gallery`), 'Gallery');
      const ms = await until(async () =>
        Number(await contender.evaluate('performance.getEntriesByType("navigation")[0].loadEventEnd')),
      );
      return { ms, size: site.requests.filter(({ path }) => path !== '/gallery').length * MEDIA_KIB };
    }

    return [
      async (contender) => {
        const network = (args: object) =>
          contender.meter.call('toolbox', { tool: 'network', args: JSON.stringify(args) });
        const plain = await load(contender);
        await network({ block: ['images', 'media', 'fonts'] });
        const blocked = await load(contender).finally(() => network({ reset: true }));
        return { plainSize: plain.size, blockedSize: blocked.size, plainMs: plain.ms, blockedMs: blocked.ms };
      },
    ];
  },
};

export const parallel: Scenario = {
  rows: {
    inTurn: { label: 'Six slow pages, one after another', unit: 'ms' },
    atOnce: { label: 'Six slow pages at once', unit: 'ms', bar: { times: 3, row: 'inTurn' } },
  },
  pillionOnly: true,
  maxRuns: 3,
  async prepare(stage) {
    const { url } = await stage.site({
      '/slow': ({ query }) => sleep(SLOW_PAGE_MS, `<title>Slow ${query.get('n')}</title><h1>Here</h1>`),
    });
    const numbers = [1, 2, 3, 4, 5, 6];
    const urls = numbers.map((n) => `${url}/slow?n=${n}`);
    const titles = numbers.map((n) => `Slow ${n}`);
    return [
      async (contender) => {
        const { meter } = contender;
        const inTurn = await meter.measure(async () => {
          let views = '';
          for (const address of urls) views += await contender.arrive(address);
          return views;
        });
        const { tab: home } = await meter.call('navigate', { url: `${url}/empty` });
        const atOnce = await meter.measure(() => meter.call('tabs', { action: 'open', urls }));
        for (const [tab] of atOnce.result.text.matchAll(/^t\d+(?=.*Slow)/gm))
          await meter.call('tabs', { action: 'close', tab });
        await meter.call('tabs', { action: 'use', tab: home });
        expectIn(inTurn.result, ...titles);
        expectIn(atOnce.result.text, ...titles);
        return { inTurn: inTurn.ms, atOnce: atOnce.ms };
      },
    ];
  },
};
