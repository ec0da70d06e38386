// What a call did, as data. The agent's reply is rendered from it, and the timeline, jobs and flows read it.
import { z } from '../zod';
import { ERROR_CODES } from './errors';

/** An element in words that outlast its page: the target `role: name`, with `context` as `in`. */
const locator = z.object({
  /** Empty for plain text. */
  role: z.string(),
  name: z.string(),
  /** Given only when the name alone fits several elements. */
  context: z.string().optional(),
  /** Neither name nor context tells it from another element, so it cannot be found again by them. */
  isAmbiguous: z.boolean().optional(),
  /** It holds a password, a card number or a code. */
  isSensitive: z.boolean().optional(),
});
export type Locator = z.infer<typeof locator>;

const stepResult = z.object({
  action: z.string(),
  status: z.enum(['done', 'failed', 'not_run']),
  failure: z.object({ code: z.enum(ERROR_CODES), message: z.string() }).optional(),
  /** Its input went to the page. A failed step that reached the page may have had its effect. */
  reachedPage: z.boolean(),
  /** It failed, but a write left or it was cut off, so repeating it could do it twice. */
  mayHaveActed: z.boolean().optional(),
  target: locator.optional(),
  /** Where a drag ended. */
  to: locator.optional(),
  /** What a `read` step saw, as plain text. */
  read: z.string().optional(),
});
export type StepResult = z.infer<typeof stepResult>;

const write = z.object({
  /** `WS` for a WebSocket message. */
  method: z.string(),
  /** The path, with the host if that is not the page's. Never the query, which may hold tokens. */
  route: z.string(),
  /** What tells it from other writes to the same route, such as a GraphQL operation. */
  operation: z.string().optional(),
  status: z.int().optional(),
  /** `held`, `blocked`: it never left. `unanswered`, `cut_off`: it left, and may have arrived. */
  state: z.enum(['answered', 'unanswered', 'cut_off', 'held', 'blocked']),
  /** Why it was cut off or blocked. */
  reason: z.string().optional(),
  /** It was made by an earlier call, and this is the first news of it or of its end. */
  isEarlier: z.boolean().optional(),
});
export type Write = z.infer<typeof write>;

export const outcome = z.object({
  /** One for each step given, in order. A `fill` has its fields, then its submit. */
  steps: z.array(stepResult),
  writes: z.array(write),
  /** The page's words against the form, as plain text: each invalid field with its message, and text styled as an error. */
  validation: z.array(z.string()),
  /** Other alerts, which may be good news or bad. */
  alerts: z.array(z.string()).optional(),
  /** Where the tab was at the start, and is at the end. */
  fromUrl: z.string().optional(),
  url: z.string().optional(),
});
export type Outcome = z.infer<typeof outcome>;

export function isRefused({ status = 0 }: Write): boolean {
  return status >= 400;
}
