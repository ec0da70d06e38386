// A library is a script of its own, injected when first needed. It meets the content script in their shared world.
import type axe from 'axe-core';
import type { MetricWithAttribution } from 'web-vitals/attribution';

interface Loaded {
  axe?: typeof axe;
  /** The latest value of each metric. */
  vitals?: Map<string, MetricWithAttribution>;
}

const KEY = Symbol.for('pillion libraries');

export const loaded: Loaded = ((globalThis as { [KEY]?: Loaded })[KEY] ??= {});
