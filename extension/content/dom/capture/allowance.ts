// How many elements a capture may read. A slow machine stops sooner, so that a huge page still gets an answer.

const MAX_ELEMENTS = 600_000;
const ALWAYS_READ = 150_000;
const STRIDE = 50_000;
const PATIENCE_MS = 5000;

/** Once lowered it stays, or the end of the page would come and go in every diff. */
let limit = MAX_ELEMENTS;

/** For one capture: whether another element may be read after `count` of them. */
export function allowance(): (count: number) => boolean {
  const end = performance.now() + PATIENCE_MS;
  return (count) => {
    if (limit === MAX_ELEMENTS && count >= ALWAYS_READ && count % STRIDE === 0 && performance.now() > end)
      limit = count;
    return count < limit;
  };
}
