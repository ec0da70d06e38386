// How a server has the extension run steps for a row of a job, or for a flow.
import { step } from '../tools/acting';
import { z } from '../zod';
import { ERROR_CODES } from './errors';
import { defineOperation } from './operation';
import { outcome } from './results';

const tab = z.string().optional();

/** Says where the steps would start, and turns their refs into targets that outlast the page. */
export const prepareRows = defineOperation({
  name: 'prepare-rows',
  tool: 'act',
  input: z.object({ steps: z.array(step), tab }),
  output: z.object({ steps: z.array(step), tab, url: z.string().optional() }),
});

/** What the page shows once a row has been sent. Each text is new since then, unless it says otherwise. */
const reaction = z.object({
  refusals: z.array(z.string()),
  successes: z.array(z.string()),
  /** Alerts that neither look nor sound like either. */
  alerts: z.array(z.string()),
  /** Refusals that were there before as well. */
  oldRefusals: z.array(z.string()),
  /** Fields that the page marks as invalid, each with its message. */
  invalid: z.array(z.string()),
  /** The same for fields that the browser would not submit. */
  unsubmittable: z.array(z.string()),
  /** Password fields, which show that the site wants the person to sign in. */
  passwords: z.array(z.string()),
  /** Those of the row's values that a text field still holds. */
  kept: z.array(z.string()),
  /** Those that a list or a box holds, perhaps only as its default. */
  chosen: z.array(z.string()),
});
export type Reaction = z.infer<typeof reaction>;

const rowResult = z.object({
  tab: z.string(),
  url: z.string().optional(),
  /** `step` counts in the template, from 0. */
  failure: z
    .object({ step: z.int(), code: z.enum(ERROR_CODES), message: z.string(), reachedPage: z.boolean() })
    .optional(),
  /** The failure says only that the call's time was used up. */
  isOutOfTime: z.boolean(),
  reads: z.array(z.object({ step: z.int(), text: z.string() })),
  writes: outcome.shape.writes,
  /** A line for each download, and for each tab that the page opened. */
  downloads: z.array(z.string()),
  /** How many steps made a commit. */
  commits: z.int(),
  /** Whether a new page loaded after the row was sent, and if so whether by a redirect. */
  arrival: z.object({ isRedirected: z.boolean(), isElsewhere: z.boolean() }).optional(),
  /** It came as far as a step that may send it. */
  mayHaveSent: z.boolean().optional(),
  /** Missing if it did not, or if the page could not be read. */
  reaction: reaction.optional(),
  /** A native dialog that no step answered. Any but a leave-page prompt has been dismissed. */
  dialog: z.object({ isLeavePrompt: z.boolean(), isQuestion: z.boolean(), message: z.string() }).optional(),
  /** The page as it is, if that was asked for. */
  page: z.string().optional(),
  notes: z.array(z.string()),
});
export type RowResult = z.infer<typeof rowResult>;

export const runRow = defineOperation({
  name: 'run-row',
  tool: 'act',
  input: z.object({
    /** With `{{Column}}` in them. The extension puts the cells in, so it knows that they are the ones shown. */
    steps: z.array(step),
    columns: z.array(z.string()),
    cells: z.array(z.string()),
    /** The step to go on from, after a pause. */
    from: z.int(),
    /** `row` counts in the job's file. A job's rows go in rising order. */
    job: z.object({ id: z.string(), key: z.string(), row: z.int() }).optional(),
    /** The steps are a flow's, whose targets must match as they did when it was saved. */
    isFlow: z.boolean(),
    /** Gives `page`: a line when all went well, and a summary when not. */
    showsPage: z.boolean(),
    /** An earlier row was taken without any write, so none is waited for. */
    isLocal: z.boolean().optional(),
    allowSubmit: z.boolean(),
    tab,
  }),
  output: rowResult,
});

/** The server's answer to the question `rows`. */
export const rowsToAllow = z.object({
  source: z.string(),
  rows: z.array(z.object({ row: z.int(), cells: z.array(z.string()) })),
});
export type RowsToAllow = z.infer<typeof rowsToAllow>;
