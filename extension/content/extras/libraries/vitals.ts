import { type MetricWithAttribution, onCLS, onFCP, onINP, onLCP, onTTFB } from 'web-vitals/attribution';
import { loaded } from './loaded';

const latest = new Map<string, MetricWithAttribution>();
// The browser has buffered what happened before this script came.
for (const measure of [onLCP, onCLS, onINP, onFCP, onTTFB]) {
  measure((metric: MetricWithAttribution) => latest.set(metric.name, metric), { reportAllChanges: true });
}
loaded.vitals = latest;
