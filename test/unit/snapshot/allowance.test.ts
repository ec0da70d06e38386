import { afterEach, expect, test, vi } from 'vitest';

afterEach(() => vi.restoreAllMocks());

/** A new document, and a way to count the elements that a capture of it reads at some pace. */
async function newDocument() {
  vi.resetModules();
  const { allowance } = await import('../../../extension/content/dom/capture/allowance');
  return (msPerElement: number) => {
    let count = 0;
    vi.spyOn(performance, 'now').mockImplementation(() => count * msPerElement);
    for (const allowsMore = allowance(); allowsMore(count); ) count++;
    return count;
  };
}

test.each([
  [0.001, 600_000],
  [0.03, 200_000],
  [1, 150_000],
])('at %f ms for each, a capture reads %i elements', async (pace, count) => {
  expect((await newDocument())(pace)).toBe(count);
});

test('later captures of a document stop at the same element, whatever their pace', async () => {
  const read = await newDocument();
  expect([read(0.03), read(0.001), read(1)]).toEqual([200_000, 200_000, 200_000]);
});
