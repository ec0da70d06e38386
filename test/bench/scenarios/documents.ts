import { longPdf } from '../../fixtures/pdf';
import type { Stage } from '../../support/stage';
import type { Contender } from '../contenders/contender';
import { Meter } from '../meter';
import { residentMiB } from './reading';
import { expectIn, type Row, type Scenario } from './scenario';

const SAMPLE_MS = 50;

/** A new server reads each file, so that the time includes loading the parser, and nothing is remembered. */
async function search(contender: Contender, file: string, query: string, expected: string[]) {
  const meter = new Meter(await contender.connect());
  const { pid } = meter.agent;
  await meter.call('tabs', { action: 'list' });
  const before = residentMiB(pid);
  let peak = before;
  const sampler = setInterval(() => (peak = Math.max(peak, residentMiB(pid))), SAMPLE_MS);
  try {
    const { ms, result } = await meter.measure(() => meter.call('read', { file, search: query }));
    expectIn(result.text, ...expected);
    return { ms, memory: peak - before, tokens: result.tokens };
  } finally {
    clearInterval(sampler);
    await meter.agent.close();
  }
}

/** Growth is linear if the large file costs at most `times` what the small one does. */
function growthRows(small: string, large: string, times: number): Record<string, Row> {
  return {
    smallMs: { label: `Search in ${small}`, unit: 'ms' },
    largeMs: { label: `Search in ${large}`, unit: 'ms', bar: { atMost: times, timesRow: 'smallMs' } },
    smallMemory: { label: `Server memory added by ${small}`, unit: 'MiB' },
    largeMemory: {
      label: `Server memory added by ${large}`,
      unit: 'MiB',
      bar: { atMost: times, timesRow: 'smallMemory' },
    },
    tokens: { label: `Search in ${large}`, unit: 'tokens', bar: { atMost: 300 } },
  };
}

function growth(
  rows: Record<string, Row>,
  sizes: number[],
  make: (stage: Stage, size: number) => [string, string, string[]],
): Scenario {
  return {
    rows,
    pillionOnly: true,
    maxRuns: 3,
    async prepare(stage) {
      const searches = sizes.map((size) => make(stage, size));
      return [
        async (contender) => {
          const found = [];
          for (const each of searches) found.push(await search(contender, ...each));
          const [small, large] = found;
          if (!small || !large) throw new Error('Two sizes are needed.');
          return {
            smallMs: small.ms,
            largeMs: large.ms,
            smallMemory: small.memory,
            largeMemory: large.memory,
            tokens: large.tokens,
          };
        },
      ];
    },
  };
}

export const pdfSearch = growth(growthRows('a 30-page PDF', 'a 300-page PDF', 10), [30, 300], (stage, pages) => [
  stage.file(`terms-${pages}.pdf`, longPdf(pages)),
  'penalty',
  [`# page ${pages - 1}`, '75 pounds'],
]);

export const csvSearch = growth(
  growthRows('1,000 CSV rows', '100,000 CSV rows', 100),
  [1000, 100_000],
  (stage, count) => {
    const rows = Array.from(
      { length: count },
      (_, at) => `INV-${at + 1}-X,Customer ${at % 977},2026-03-15,"Rope, 12 mm",${at}.50\n`,
    );
    const file = stage.file(`orders-${count}.csv`, `Order,Customer,Date,Item,Total\n${rows.join('')}`);
    return [file, `INV-${count}-X`, [`${count} rows`, `| ${count - 1}.50 |`]];
  },
);
