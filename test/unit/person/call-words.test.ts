import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  deedTitle,
  stepsOf,
  stepsTitle,
  stepText,
  subjectOf,
  toolDeed,
} from '../../../extension/background/person/call-words';
import { stepInWords } from '../../../extension/background/person/step-words';

describe('the subject of a call', () => {
  test.each([
    [{ url: 'https://user:pw@shop.example/cart?token=abc#code' }, 'shop.example/cart'],
    [{ url: 'back' }, 'back'],
    [{ action: 'open', urls: ['https://a.example/', 'b.example/x?y'] }, 'open, a.example/, b.example/x'],
    [{ fields: [{ target: 'Email', value: 'x' }], submit: 'Join' }, 'set Email, click Join'],
    [
      { steps: ['Shift+Tab', 'Shift+a', 'Control+a'].map((value) => ({ action: 'press', value })) },
      'press Shift+Tab, press, press Control+a',
    ],
    [{ steps: [{ action: 'drag', target: 'e1', to: 'Done' }] }, 'drag e1 to Done'],
    [{ expression: 'login("pw")', search: 'pw', note: 'pw', headers: ['Authorization: pw'] }, ''],
  ])('%j', (args, subject) => {
    expect(subjectOf(args)).toBe(subject);
  });

  test('is a short line, whatever the arguments', () => {
    fc.assert(
      fc.property(fc.jsonValue(), fc.jsonValue(), (steps, url) => /^[^\n]{0,200}$/.test(subjectOf({ steps, url }))),
      { seed: 1 },
    );
  });
});

test('no word for a call repeats a value that it was given', () => {
  const action = fc.constantFrom('set', 'type', 'accept', 'paste', 'replace', 'select', 'press', 'wait', 'click');
  fc.assert(
    fc.property(fc.string(), action, (tail, action) => {
      const value = `Zq7${tail}`;
      const args = { steps: [{ action, target: 'Password', value, values: [value], find: value }] };
      expect(
        subjectOf(args) +
          stepsOf(args)
            .map((step) => stepText(step, undefined))
            .join(),
      ).not.toContain('Zq7');
    }),
    { seed: 1 },
  );
});

describe('the title of a call', () => {
  const titleOf = (...steps: string[]) =>
    stepsTitle(
      steps.map((step) => {
        const [status, action = '', target] = step.split(' ');
        return { action, status: status as 'done', text: stepInWords({ action, target }) };
      }),
    );

  test.each([
    [['done set A', 'done set B', 'done click Save'], 'Filled 2 fields and clicked “Save”'],
    [['done type Note', 'done wait Saved'], 'Typed text into “Note”'],
    [['done set A', 'failed click Pay', 'not_run set B'], 'Set “A”'],
    [['failed click Pay'], 'Tried to click “Pay”'],
    [['done click A', 'running wait B'], 'Wait for “B”'],
    [
      ['done click A', 'done click B', 'done click C', 'done double_click D'],
      'Did 4 steps, and last double-clicked “D”',
    ],
  ])('%j', (steps, title) => {
    expect(titleOf(...steps)).toBe(title);
  });

  test('has a name in place of a ref', () => {
    const result = {
      action: 'click',
      status: 'done',
      reachedPage: true,
      target: { role: 'button', name: 'note: Save' },
    } as const;
    expect(stepText({ action: 'click', target: 'e7' }, result)).toBe('Click “note: Save”');
    expect(stepText({ action: 'click', target: 'e7' }, undefined)).toBe('Click an element');
  });

  test('says what a tool without steps did, or only tried', () => {
    expect(deedTitle(toolDeed('navigate', { url: 'back' }), 'done')).toBe('Went back');
    expect(deedTitle(toolDeed('tabs', {}), 'done')).toBe('Listed the tabs');
    expect(deedTitle(toolDeed('navigate', { url: 'a.example' }), 'failed')).toBe('Tried to open a page');
  });
});

test.each([
  [{ action: 'set', target: 'textbox: Name', value: '{{Name}}' }, 'Set “Name” to “{{Name}}”'],
  [{ action: 'click', target: 'Delete', in: 'text=Invoice 7' }, 'Click “Delete” in “Invoice 7”'],
  [{ action: 'type', target: 'Search', value: 'rope\n' }, 'Type “rope” into “Search” and press Enter'],
  [{ action: 'set', target: 'Photo', files: ['a.png'] }, 'Attach “a.png” to “Photo”'],
  [{ action: 'navigate', value: 'https://a.example/new' }, 'Open https://a.example/new'],
])('the step %j is put in words', (step, words) => {
  expect(stepInWords(step)).toBe(words);
});
