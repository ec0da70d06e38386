import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { StepWords } from '#shared/policy/facts';
import { featuresOf } from '#shared/policy/model/features';
import { likenessOf } from '#shared/policy/model/likeness';
import { scoreOf } from '#shared/policy/model/score';
import { judgeWrite } from '#shared/policy/requests';
import { parseExample, readExamples } from '../../../scripts/guard-model/examples';
import { train } from '../../../scripts/guard-model/train';
import { write } from './facts';

const RUNS = { seed: 12, numRuns: 300 };
const examples = readExamples();
const input = fc.constantFrom<StepWords['input']>('click', 'submit', 'choose', 'tick', 'type', 'enter');
const stepsOf = (text: fc.Arbitrary<string>) =>
  fc.record({ input, heading: text, control: text, value: text, fields: fc.array(text, { maxLength: 4 }) });
const shareRight = (some: typeof examples, weights?: ReturnType<typeof train>) =>
  some.filter(({ words, write: { operation }, isCommit }) => {
    const score = scoreOf(featuresOf(words, operation), weights);
    return isCommit ? score >= 0.5 : score < 0.5;
  }).length / some.length;

test('words that the model does not know never clear a write', () => {
  const nonsense = fc.stringMatching(/^zqx[a-z]{2,6}$/);
  const phrase = fc.array(nonsense, { maxLength: 3 }).map((words) => words.join(' '));
  const request = fc.tuple(
    fc.constantFrom('POST', 'PUT', 'PATCH'),
    fc.array(fc.oneof(nonsense, fc.constant('7')), { maxLength: 3 }),
    fc.dictionary(nonsense, fc.oneof(nonsense, fc.nat(), fc.constant('2031-01-01')), { maxKeys: 4 }),
  );
  fc.assert(
    fc.property(stepsOf(phrase), request, (words, [method, path, body]) => {
      const facts = write(`${method} /${path.join('/')} ${JSON.stringify(body)}`);
      expect(judgeWrite(facts, { words }).kind).toBe('unknown');
    }),
    RUNS,
  );
});

test('the words of no harmless step clear a request that deletes, pays or publishes', () => {
  const harmless = examples.filter(({ isCommit }) => !isCommit);
  const grave = fc.constantFrom('DELETE /users/7', 'POST /invoices/7/pay', 'POST /search/results/7/publish');
  fc.assert(
    fc.property(fc.nat(harmless.length - 1), grave, (at, line) => {
      expect(judgeWrite(write(line), { words: harmless[at]?.words }).kind).toBe('commit');
    }),
    RUNS,
  );
});

test('a request with no step to speak for it is never cleared by the model', () => {
  const found = new Set(examples.slice(0, 500).map((example) => likenessOf(undefined, example.write.operation)));
  expect([...found].sort()).toEqual(['changes', 'unclear']);
});

test('a switch that sends a change is not cleared by a calm name', () => {
  const { words, write: facts } = parseExample('C|tick|Flags|new-search|on||PATCH /flags/new-search|{"enabled":true}');
  expect(judgeWrite(facts, { words, changesValue: true, signal: { level: 'browses' } }).kind).toBe('unknown');
});

test('any text can be scored', () => {
  fc.assert(
    fc.property(stepsOf(fc.string({ unit: 'binary' })), fc.json(), (words, body) => {
      const score = scoreOf(featuresOf(words, write(`POST /x ${body}`).operation));
      expect(score >= 0 && score <= 1).toBe(true);
    }),
    RUNS,
  );
});

test('the weights fit the examples, as they do after `npm run train:guard`', () => {
  expect(shareRight(examples.filter((_, at) => at % 8 === 0))).toBeGreaterThan(0.97);
});

test('what is learnt from some applications holds for others', () => {
  const some = examples.filter((_, at) => at % 8 === 0);
  const isLearnt = ({ file }: (typeof examples)[number]) => file < 'p';
  const others = some.filter((example) => !isLearnt(example));
  expect(shareRight(others, train(some.filter(isLearnt)))).toBeGreaterThan(0.8);
});

test('an example that is not in the format is named', () => {
  expect(() => parseExample('C|click|Pay', 'shops.txt')).toThrow(/shops.txt .*\nC\|click\|Pay/);
});
