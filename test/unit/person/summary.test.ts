import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { outcomeOf, splitCaption, subjectOf } from '../../../extension/background/person/summary';

const reply = (text: string, isError = false) => ({ isError, blocks: [{ type: 'text' as const, text }] });

describe('the subject of a call', () => {
  test.each([
    [{ url: 'https://user:pw@shop.example/cart?token=abc#code' }, 'shop.example/cart'],
    [{ url: 'back' }, 'back'],
    [{ action: 'open', urls: ['https://a.example/', 'b.example/x?y'] }, 'open, a.example/, b.example/x'],
    [{ fields: [{ target: 'Email', value: 'x' }], submit: 'Join' }, 'Email, click Join'],
    [
      {
        steps: [
          { action: 'press', value: 'Shift+Tab' },
          { action: 'press', value: 'Shift+a' },
        ],
      },
      'press Shift+Tab, press',
    ],
    [{ steps: [{ action: 'drag', target: 'e1', to: 'Done' }] }, 'drag e1 to Done'],
    [{ expression: 'login("pw")', search: 'pw', note: 'pw', headers: ['Authorization: pw'] }, ''],
  ])('%j', (args, subject) => {
    expect(subjectOf(args, [])).toBe(subject);
  });

  test('is a short line, whatever the arguments', () => {
    fc.assert(
      fc.property(fc.jsonValue(), fc.jsonValue(), (steps, url) => /^[^\n]{0,200}$/.test(subjectOf({ steps, url }, []))),
      { seed: 1 },
    );
  });
});

describe('the outcome of a call', () => {
  test('is the headline of a page tool, without the query of an address', () => {
    const text = 't1 Reset · https://shop.example/reset?token=abc\n# Reset';
    expect(outcomeOf('navigate', {}, reply(text))).toEqual({ outcome: 't1 Reset · https://shop.example/reset' });
  });

  test('is never what a page stores or a script gives', () => {
    expect(outcomeOf('storage', {}, reply('session=abc'))).toEqual({ outcome: 'ok' });
    expect(outcomeOf('evaluate', {}, reply('error rejected: abc', true))).toEqual({ error: 'rejected', outcome: '' });
  });

  test('keeps its code when a value is a word of the error line', () => {
    const args = { fields: [{ target: 'Level', value: 'error' }] };
    expect(outcomeOf('fill', args, reply('error rejected: it has none', true)).error).toBe('rejected');
  });

  test('never repeats a value that the call was given', () => {
    fc.assert(
      fc.property(fc.string({ minLength: 1 }), fc.constantFrom('set', 'type', 'accept'), (tail, action) => {
        const value = `Zq7${tail}`;
        const args = { steps: [{ action, target: 'Password', value }] };
        const quoted = [value, JSON.stringify(value), value.replace(/[\]\\]/g, '\\$&'), `${value.slice(0, 40)}…`];
        const { outcome } = outcomeOf('act', args, reply(`error rejected: wanted ${quoted.join(' or ')}`, true));
        expect(subjectOf(args, []) + outcome).not.toContain('Zq7');
      }),
      { seed: 1 },
    );
  });
});

test.each([
  ['Click [e1 Sign in]', 'Click', 'Sign in'],
  ['Set [e2 textbox required: Email = "ana@example.org"]', 'Set', 'Email'],
  ['Set [e3 textbox: = "hidden"]', 'Set', 'textbox'],
  ['Click [e4 button: Tags \\[2\\]] in a row', 'Click', 'Tags [2]'],
  ['Scroll', 'Scroll', ''],
])('the caption of %s has no value', (caption, verb, name) => {
  expect(splitCaption(caption)).toEqual({ verb, name });
});
