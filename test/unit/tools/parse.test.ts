import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findTool, TOOLS } from '#shared/tools/catalog';
import { parseArgs } from '#shared/tools/parse';

const parse = (tool, args) => parseArgs(findTool(tool), args);
const click = { action: 'click', target: 'Go' };
const field = (given) => parse('fill', { fields: [{ target: 'A', ...given }] }).fields[0];

test.each([
  ['a list as JSON text', 'act', { steps: JSON.stringify([click]) }, { steps: [click] }],
  ['items as JSON text', 'act', { steps: [JSON.stringify(click)] }, { steps: [click] }],
  ['one item for a list', 'act', { steps: click }, { steps: [click] }],
  ['all the arguments as JSON text', 'snapshot', '{"diff": false}', { diff: false }],
  ['a number as text', 'snapshot', { maxTokens: ' 300 ' }, { maxTokens: 300 }],
  ['a choice in another case', 'read', { format: 'Styled-HTML' }, { format: 'styled_html' }],
  ['null and "" for what is not meant', 'snapshot', { scope: null, detail: '', diff: '' }, {}],
  ['an object for JSON text', 'toolbox', { tool: 'pdf', args: { a: 1 } }, { tool: 'pdf', args: '{"a":1}' }],
  ['an object for header lines', 'network', { headers: { 'X-Run': 7 } }, { headers: ['X-Run: 7'] }],
])('accepts %s', (_, tool, given, parsed) => {
  expect(parse(tool, given)).toEqual(parsed);
});

test('takes a value of any type as text, and keeps an empty one', () => {
  expect([true, 0, 1.5, '', ['Red']].map((value) => field({ value }).value)).toEqual(['true', '0', '1.5', '', 'Red']);
});

test('does not split or unwrap text that is one item of a list', () => {
  expect(field({ values: '[draft] a, b' }).values).toEqual(['[draft] a, b']);
  expect(field({ values: '{"a":1}' }).values).toEqual(['{"a":1}']);
  expect(field({ values: '["a", 2]' }).values).toEqual(['a', '2']);
});

test('reads only a plain yes as leave to submit', () => {
  const leave = (allowSubmit) => parse('act', { steps: [click], allowSubmit }).allowSubmit;
  expect([true, 'true', 'True'].map(leave)).toEqual([true, true, true]);
  expect([false, 'false', 'FALSE', '0', 0, '', null].some(leave)).toBe(false);
  for (const unclear of ['no', 'maybe', [], {}]) expect(() => leave(unclear)).toThrow(/allowSubmit/);
});

test.each([
  ['snapshot', { serach: 'x' }, 'Unknown argument "serach". Did you mean search?'],
  ['snapshot', { max_tokens: 9 }, 'Did you mean maxTokens?'],
  ['fill', { fields: [{ target: 'A', xyz: 1 }] }, '"xyz" in fields[0]. Use one of: target, in, value'],
  ['act', { steps: [click, { action: 'clik' }] }, 'steps[1].action cannot be "clik". Did you mean click?'],
  ['act', { steps: [{ target: 'Go' }] }, 'steps[0].action is required: one of click,'],
  ['act', { steps: '[{"action": ' }, 'steps[0] must be a valid JSON object'],
  ['navigate', {}, 'url is required.'],
  ['snapshot', { maxTokens: 'many' }, 'maxTokens'],
  ['snapshot', JSON.parse('{"__proto__": {"diff": true}}'), '__proto__'],
])('names the mistake in %s %j', (tool, given, message) => {
  expect(() => parse(tool, given)).toThrow(message);
});

test('whatever it is sent, gives bad_args or arguments that a second pass leaves alone', () => {
  const calls = fc.constantFrom(...TOOLS).chain((tool) => {
    const names = fc.constantFrom(...Object.keys(tool.input.shape));
    return fc.tuple(fc.constant(tool), fc.dictionary(names, fc.jsonValue({ maxDepth: 2 }), { maxKeys: 3 }));
  });
  const property = fc.property(calls, ([tool, given]) => {
    let parsed;
    try {
      parsed = parseArgs(tool, given);
    } catch (error) {
      expect(error.code).toBe('bad_args');
      return;
    }
    expect(parseArgs(tool, parsed)).toEqual(parsed);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
