import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseBoolean } from '#shared/values/booleans';
import { matchOption, nearestLabels, searchTerms } from '#shared/values/options';

const found = (wanted: string, ...labels: string[]) =>
  matchOption(
    wanted,
    labels.map((label) => ({ label })),
  ).found.map(({ label }) => label);

describe('matching an option', () => {
  test.each([
    ["cote d'ivoire", 'Côte d’Ivoire'],
    ['ISTANBUL', 'İstanbul'],
    ['Chile', '🇨🇱 Chile'],
    ['Chile', 'Chile (+56)'],
    ['Chile', 'Chile +56'],
    ['Overnight', 'Overnight – by noon'],
    ['Lyon', 'Lyon, France'],
    ['Invoices', 'Invoices\nSent each month'],
    ['LYS', 'Lyon (LYS)'],
    ['7', '07'],
    ['4', '4 stars'],
    ['19:05', '7:05 PM'],
    ['2032-02-07', 'Saturday 7 February 2032'],
    ['true', 'Ja'],
    ['false', 'No, thanks'],
  ])('%j names %j', (wanted, label) => {
    expect(found(wanted, 'Something else', label)).toEqual([label]);
  });

  test.each([
    ['Dominica', 'Dominican Republic'],
    ['Sudan', 'South Sudan'],
    ['Timor', 'Timor-Leste'],
    ['C', 'C++'],
    ['1', '10'],
    ['France', 'Lyon, France'],
    ['', 'Anything'],
  ])('%j does not name %j', (wanted, label) => {
    expect(found(wanted, label)).toEqual([]);
  });

  test('a label beats the value of another option', () => {
    const options = [
      { label: '1', aliases: ['2'] },
      { label: '2', aliases: ['3'] },
    ];
    expect(matchOption('2', options).found).toEqual([options[1]]);
  });

  test('equal matches are all given, but an option that is only repeated counts once', () => {
    expect(found('Portland', 'Portland, Maine', 'Portland, Oregon')).toHaveLength(2);
    expect(found('Canada', 'Canada', 'Belize', 'Canada')).toEqual(['Canada']);
  });

  test('every label finds itself, whatever else is in the list', () => {
    const labels = fc.array(
      fc.string({ unit: 'grapheme', minLength: 1 }).map((text) => text.replace(/\s+/g, ' ').trim()),
      { minLength: 1 },
    );
    fc.assert(
      fc.property(labels, (all) => all.every((label) => found(label, ...all).join() === label)),
      { seed: 1 },
    );
  });
});

test('near matches start with the likeliest, and are few', () => {
  const near = nearestLabels('Slovania', [...Array.from({ length: 50 }, (_, n) => `Zone ${n}`), 'Slovenia']);
  expect(near[0]).toBe('Slovenia');
  expect(near).toHaveLength(8);
});

test('search terms get shorter, down to one letter', () => {
  expect(searchTerms('Lyon, France')).toEqual(['Lyon, France', 'Lyon', 'Lyo', 'L']);
});

test('yes and no are read in any case and many languages, and nothing else is', () => {
  expect(['TRUE', ' yes ', 'Sí', 'はい'].map(parseBoolean)).toEqual([true, true, true, true]);
  expect(['False', 'off', 'NÃO', '0'].map(parseBoolean)).toEqual([false, false, false, false]);
  expect(['', 'maybe', 'not now'].map(parseBoolean)).toEqual([undefined, undefined, undefined]);
});
