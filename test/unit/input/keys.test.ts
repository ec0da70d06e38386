import fc from 'fast-check';
import { expect, test } from 'vitest';
import { chordName, keystrokesOf, parseChord, usesClipboard } from '#shared/input/keys';

test.each([
  ['enter', 'Enter', '\r'],
  ['Return', 'Enter', '\r'],
  ['ctrl+enter', 'Control+Enter', undefined],
  ['Control+A', 'Control+a', undefined],
  ['Cmd+Shift+k', 'Meta+Shift+K', undefined],
  ['Control++', 'Control+Shift++', undefined],
  ['Shift+1', 'Shift+!', '!'],
  ['Space', 'Space', ' '],
  [' ', 'Space', ' '],
  ['down', 'ArrowDown', undefined],
  ['é', 'é', 'é'],
])('%j is read as %s', (written, name, text) => {
  const stroke = parseChord(written);
  expect([chordName(stroke), stroke.text]).toEqual([name, text]);
});

test.each(['', 'hello', 'Hyper+a', 'Tab Tab', 'constructor'])('%j is refused as a chord', (written) => {
  expect(() => parseChord(written)).toThrow(/is no/);
});

test('copy, cut and paste are recognised however they are spelt', () => {
  const uses = (chord: string) => usesClipboard(parseChord(chord));
  expect(['Control+v', 'cmd+C', 'Control+Shift+v', 'Shift+Insert', 'Shift+Delete'].filter((it) => !uses(it))).toEqual(
    [],
  );
  expect(['v', 'Control+a', 'Delete'].filter(uses)).toEqual([]);
});

test('the keystrokes of any text type that text', () => {
  const text = fc.string({ unit: 'binary' }).filter((it) => !/[\r\n\t]/.test(it));
  const typed = (it: string) =>
    keystrokesOf(it)
      .map((stroke) => stroke.text)
      .join('');
  fc.assert(
    fc.property(text, (it) => typed(it) === it),
    { seed: 1 },
  );
});
