import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { compareProse, compareText, spellingsFor } from '#shared/values/compare';

describe('text', () => {
  test.each([
    ['3035550147', '(303) 555-0147'],
    ['3035550147', '303.555.0147'],
    ['3035550147', '+1 303 555 0147'],
    ['+44 20 7946 0018', '020 7946 0018'],
    ['5555 4444 3333 1111', '5555444433331111'],
    ['0934', '09/34'],
    ['1234', '12/34'],
    ['sw1a1aa', 'SW1A 1AA'],
    ['Summer Fair', 'summer-fair'],
    ['9876.5', '$9,876.50'],
    ['9876.5', '9.876,50 €'],
    ['-40', '−40 °C'],
    ['1250000', '12,50,000'],
    ['example.org', 'https://example.org/'],
    ['2032-02-17', '17.02.2032'],
    ['2032-02-17', 'Feb 17, 2032'],
    ['19:05', '7:05 PM'],
    ['', '+1 (___) ___-____'],
    ['١٢٣', '123'],
  ])('%j shown as %j is only reformatted', (wanted, shown) => {
    expect(compareText(wanted, shown)).toBe('reformatted');
  });

  test.each([
    ['3035550147', '(303) 555-01__'],
    ['+13035550147', '+1 (130) 355-5014'],
    ['12.5', '125'],
    ['1250', '12.50'],
    ['9876.55', '9,876.6'],
    ['-40', '40'],
    ['00731', '731'],
    ['first.last@example.org', 'firstlast@example.org'],
    ["D'Arcy", 'DArcy'],
    ['Mary Ann', 'MaryAnn'],
    ['Thanks 🌱', 'Thanks'],
    ['New', 'OldNew'],
    ['12', 'Old12'],
    ['2032-02-17', '20/32/0217'],
    ['19:05', '7:05 AM'],
    ['', 'Old'],
    ['...', ''],
  ])('%j shown as %j is lost', (wanted, shown) => {
    expect(compareText(wanted, shown)).toBe('lost');
  });

  test('any text is the same as itself', () => {
    fc.assert(
      fc.property(fc.string({ unit: 'grapheme' }), (text) => compareText(text, text) === 'same'),
      { seed: 1 },
    );
  });

  test('text that was cut short is always lost', () => {
    const cutShort = fc
      .stringMatching(/^[a-z0-9]{2,30}$/)
      .chain((text) => fc.tuple(fc.constant(text), fc.nat(text.length - 1)));
    fc.assert(
      fc.property(cutShort, ([text, length]) => compareText(text, text.slice(0, length)) === 'lost'),
      { seed: 1, numRuns: 500 },
    );
  });

  test('an amount survives the money format of any locale, and a different amount does not', () => {
    const locale = fc.constantFrom('en-US', 'de-DE', 'fr-FR', 'de-CH', 'en-IN', 'pt-BR');
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 1e10 }), locale, (cents, tag) => {
        const shown = (cents / 100).toLocaleString(tag, { style: 'currency', currency: 'EUR' });
        expect(compareText(String(cents / 100), shown)).toBe('reformatted');
        expect(compareText(String((cents + 1) / 100), shown)).toBe('lost');
      }),
      { seed: 1 },
    );
  });
});

test('a mask is offered the value bare, without its own prefix, and in cents', () => {
  expect(spellingsFor('+1 303 555-0147', '+1 (130) 355-5014')).toContain('3035550147');
  expect(spellingsFor('5555 4444', '5555 444')).toContain('55554444');
  expect(spellingsFor('12.5', '$1.25')).toContain('12.50');
  expect(spellingsFor('12.5', '125 €')).toContain('12,5');
});

test('rich text may break lines its own way and apply Markdown, but not join lines or drop words', () => {
  expect(compareProse('One\ntwo  words', 'One\n\ntwo\u00a0words\n')).toBe('same');
  expect(compareProse('# Plan\n- **first** step', 'Plan\nfirst step')).toBe('reformatted');
  expect(compareProse('One\ntwo', 'One two')).toBe('lost');
  expect(compareProse('One two', 'One')).toBe('lost');
});
