import { afterAll, afterEach, beforeAll, beforeEach } from 'vitest';
import { Stage, type StageOptions } from './stage';

export { until } from './until';

/** One browser for a file of tests. What a test opens is closed after it; what `beforeAll` opens stays. */
export function useWorld(options?: StageOptions): Stage {
  const stage = new Stage(options);
  let mark = 0;
  beforeAll(async () => {
    await stage.start();
  });
  beforeEach(() => {
    mark = stage.mark();
  });
  afterEach(() => stage.cleanUpTo(mark));
  afterAll(() => stage.stop());
  return stage;
}
