import type { MetricWithAttribution } from 'web-vitals/attribution';
import type { Finding } from '#messages/extras';
import type { Timers } from '../act/driver';
import { example } from './example';
import { loaded } from './libraries/loaded';

const NAMES = ['LCP', 'CLS', 'INP', 'FCP', 'TTFB'];
/** INP needs an interaction, and may never come. */
const FROM_LOADING = ['LCP', 'CLS', 'FCP', 'TTFB'];
const REPORT_MS = 1500;

export async function measureVitals(driver: Timers): Promise<{ summary: string; findings: Finding[] }> {
  const { vitals } = loaded;
  await driver.until(() => FROM_LOADING.every((name) => vitals?.has(name)), REPORT_MS);
  const metrics = NAMES.flatMap((name) => vitals?.get(name) ?? []);
  const missing = FROM_LOADING.filter((name) => !vitals?.has(name));
  const resources = performance.getEntriesByType('resource') as PerformanceResourceTiming[];
  const loads = [...(performance.getEntriesByType('navigation') as PerformanceNavigationTiming[]), ...resources];
  const kilobytes = Math.round(loads.reduce((total, { transferSize }) => total + transferSize, 0) / 1000);
  const findings = metrics.filter(({ rating }) => rating !== 'good').map(findingOf);
  if (missing.length > 0)
    findings.push({ text: `no ${missing.join(', ')}: the page was hidden or is still loading; reload to measure` });
  return { summary: [...metrics.map(valueText), `${loads.length} requests, ${kilobytes} KB`].join(' · '), findings };
}

function valueText({ name, value }: MetricWithAttribution): string {
  return `${name} ${name === 'CLS' ? Number(value.toFixed(3)) : `${Math.round(value)} ms`}`;
}

function findingOf(metric: MetricWithAttribution): Finding {
  const cause =
    metric.name === 'LCP'
      ? metric.attribution.lcpEntry?.element
      : metric.name === 'CLS' && metric.attribution.largestShiftSource?.node;
  const text = `${metric.name} ${metric.rating === 'poor' ? 'is poor' : 'needs improvement'}`;
  return { text, examples: cause instanceof Element && cause.isConnected ? [example(cause)] : [] };
}
