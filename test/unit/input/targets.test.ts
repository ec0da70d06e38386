import { expect, test } from 'vitest';
import { checkSteps } from '#shared/input/steps';
import { FIT, fitter } from '#shared/targets/fit';
import { parseTarget } from '#shared/targets/parse';

test.each([
  ['e12', { kind: 'ref', ref: 'e12' }],
  ['[e12 button: Save]', { kind: 'ref', ref: 'e12' }],
  ['text=e12', { kind: 'text', text: 'e12' }],
  ['button: Save', { kind: 'text', role: 'button', text: 'Save' }],
  ['note: keep dry', { kind: 'text', text: 'note: keep dry' }],
  ['css=form#pay input', { kind: 'css', selector: 'form#pay input' }],
  ['xy=640, 360.5', { kind: 'xy', x: 640, y: 360.5 }],
])('the target %j is understood', (written, target) => {
  expect(parseTarget(written)).toEqual(target);
});

test.each([' ', 'xy=640', 'xy=a,b'])('the target %j is refused', (written) => {
  expect(() => parseTarget(written)).toThrow(expect.objectContaining({ code: 'bad_args' }));
});

test.each([
  ['Email', 'Email', FIT.exact],
  ['e-mail', 'E-Mail *:', FIT.loose],
  ["Driver's licence", 'Driver’s\u00a0licence', FIT.loose],
  ['Invoice 104', 'Invoice 104, paid', FIT.words],
  ['Invoice 104', 'Invoice 1042', FIT.part],
  ['注文', 'ご注文を確定', FIT.words],
  ['no te', 'a note', undefined],
])('%j fits the label %j as expected', (text, label, fit) => {
  expect(fitter(text)(label)).toBe(fit);
});

const nameOf = (index: number) => `step ${index + 1}`;

test('blank arguments are dropped, but a blank value still clears a field', () => {
  const blanks = { in: '', to: '', value: '', values: [], files: [] };
  const steps = checkSteps(
    [
      { action: 'click', target: 'Go', ...blanks },
      { action: 'set', target: 'Town', ...blanks },
    ],
    nameOf,
  );
  expect(steps).toEqual([
    { action: 'click', target: 'Go' },
    { action: 'set', target: 'Town', value: '' },
  ]);
});

test('a bad step is named before any step runs', () => {
  expect(() =>
    checkSteps(
      [
        { action: 'click', target: 'Go' },
        { action: 'drag', target: 'Card' },
      ],
      nameOf,
    ),
  ).toThrow('step 2: drag needs to or values.');
});
