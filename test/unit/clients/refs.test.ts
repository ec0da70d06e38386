import { expect, test } from 'vitest';
import { Refs } from '../../../extension/background/clients/refs';

test("naming an element of an earlier page leaves the current page's refs good", () => {
  const refs = new Refs();
  refs.refFor('7:0:old:1');
  const current = refs.refFor('7:0:new:1');
  refs.refFor('7:0:old:2');
  expect(refs.nodeOf(current)).toBe('7:0:new:1');
});

test('a forgotten ref is stale, and its number is not given out again', () => {
  const refs = new Refs();
  const shown = ['a', 'b', 'c', 'd'].map((page) => refs.refFor(`7:0:${page}:1`));
  expect(shown).toEqual(['e1', 'e2', 'e3', 'e4']);
  expect(() => refs.nodeOf('e1')).toThrow(expect.objectContaining({ code: 'stale_ref' }));
  expect(() => refs.nodeOf('e5')).toThrow(expect.objectContaining({ code: 'not_found' }));
});
