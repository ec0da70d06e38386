import fs from 'node:fs';
import path from 'node:path';
import { memoryOf } from '../../../scripts/soak/memory';
import type { Contender } from '../contenders/contender';
import { repeat } from '../pages';
import { expectIn, type Scenario } from './scenario';

const PAGE_ROWS = 100;

export const collecting: Scenario = {
  rows: {
    few: { label: 'Collect 1,000 rows, 100 to a page', unit: 'ms' },
    many: { label: 'Collect 10,000 rows', unit: 'ms', bar: { atMost: 12, timesRow: 'few' } },
    tokens: { label: 'Collect 10,000 rows: calls and replies', unit: 'tokens', bar: { atMost: 400 } },
    server: { label: 'Collect 10,000 rows: growth of the server after 1,000', unit: 'MiB', bar: { atMost: 20 } },
    worker: { label: "Collect 10,000 rows: growth of the worker's heap after 1,000", unit: 'MiB', bar: { atMost: 2 } },
  },
  pillionOnly: true,
  maxRuns: 1,
  async prepare(stage) {
    const { url } = await stage.site({
      '/': ({ query }) => {
        const [total, start] = [Number(query.get('total')), Number(query.get('start'))];
        const row = (n: number) => `<tr><td><a href="/parcels/${n}">P-${n}</a><td>Depot ${n % 13}<td>${n % 97}.5 kg`;
        const rows = repeat(PAGE_ROWS, (i) => row(start + i));
        const next = start + PAGE_ROWS < total ? `<a href="/?total=${total}&start=${start + PAGE_ROWS}">Next</a>` : '';
        return `<h1>Parcels</h1><p>${total} parcels</p>${next}<table><tr><th>Parcel<th>Depot<th>Weight${rows}</table>`;
      },
    });

    async function collect(contender: Contender, total: number) {
      const { meter } = contender;
      const saveTo = path.join(stage.dir, `parcels-${total}.csv`);
      await contender.visit(`${url}/?total=${total}&start=0`);
      const { ms, tokens, result } = await meter.measure(async () => {
        let { text } = await meter.call('collect', { saveTo, limit: total });
        while (text.startsWith('running')) ({ text } = await meter.call('job', {}));
        return text;
      });
      expectIn(result, `collected ${total} rows · complete`);
      const saved = new Set(fs.readFileSync(saveTo, 'utf8').match(/^P-\d+/gm)).size;
      if (saved !== total) throw new Error(`${saved} of ${total} rows were saved`);
      fs.rmSync(saveTo);
      return { ms, tokens, memory: await memoryOf(stage, [meter.agent.pid]) };
    }

    return [
      async (contender) => {
        const few = await collect(contender, 1000);
        const many = await collect(contender, 10_000);
        const growth = (key: keyof typeof few.memory) => Math.max(0, many.memory[key] - few.memory[key]);
        return {
          few: few.ms,
          many: many.ms,
          tokens: many.tokens,
          server: growth('largest server, resident MiB'),
          worker: growth('worker, heap MiB after collection'),
        };
      },
    ];
  },
};
