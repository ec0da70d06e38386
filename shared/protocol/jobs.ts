// What the server tells the extension about a job, for the side panel.
import { z } from '../zod';
import { defineOperation } from './operation';

const jobProgress = z.object({
  url: z.string().optional(),
  total: z.int().optional(),
  done: z.int(),
  failed: z.int().optional(),
  skipped: z.int().optional(),
  unknown: z.int().optional(),
  /** The first rows that failed or may have arrived. `row` counts from 1. */
  problems: z.array(z.object({ row: z.int(), message: z.string() })).optional(),
  /** Why it ended early, or where its results are. */
  note: z.string().optional(),
});
export type JobProgress = z.infer<typeof jobProgress>;

/** How many rows have been dealt with, one way or another. */
export function rowsPassed({ done, failed = 0, skipped = 0, unknown = 0 }: JobProgress): number {
  return done + failed + skipped + unknown;
}

const jobReport = z.object({
  id: z.string(),
  /** Unique among all clients and runs. */
  key: z.string(),
  title: z.string(),
  state: z.enum(['running', 'finished', 'stopped']),
  ...jobProgress.shape,
});
export type JobReport = z.infer<typeof jobReport>;

/** Answers with what the person wants of the job. */
export const reportJob = defineOperation({
  name: 'report-job',
  tool: 'job',
  input: jobReport,
  output: z.object({ isStopped: z.boolean(), isPaused: z.boolean() }),
  isBookkeeping: true,
});
