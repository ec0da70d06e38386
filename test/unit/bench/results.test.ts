import { expect, test } from 'vitest';
import { Meter } from '../../bench/meter';
import { markdownTable, summarise } from '../../bench/results';

const tally = (times: number[], ...failures: string[]) => ({ samples: times.map((ms) => ({ ms })), failures });

function line(pillion, playwright, devtools) {
  const rows = { ms: { label: 'Job', unit: 'ms', bar: { times: 5, rivals: ['playwright', 'devtools'] } } };
  return markdownTable(summarise(rows, new Map(Object.entries({ pillion, playwright, devtools })))).split('\n')[2];
}

test('medians are held against the better peer', () => {
  expect(line(tally([900, 8, 12, 2]), tally([2000]), tally([50]))).toBe(
    '| Job | ms | 10 | 2,000 | 50 | 5× the better peer: met, 5.0× |',
  );
});

test('a near miss is not rounded up', () => {
  expect(line(tally([100]), tally([499]), tally([800]))).toContain('**missed**, 4.9×');
});

test('one wrong outcome leaves no figure and no verdict', () => {
  expect(line(tally([1], 'wrong text'), tally([50]), tally([50]))).toBe('| Job | ms | failed | 50 | 50 |  |');
});

test('each turn reads the tool list and all earlier turns again', async () => {
  const meter = new Meter(undefined);
  const measured = await meter.measure(async () => {
    meter.count('one', 'two');
    meter.count('one', 'two three');
  });
  expect(measured).toMatchObject({ calls: 2, tokens: 5 });
  expect(measured.tokensOverTurns(100)).toBe(100 + 102 + 105);
});
