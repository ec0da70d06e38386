// What a server and the extension say to each other. The relay passes these on unread.
import { z } from '../zod';
import { ERROR_CODES } from './errors';
import { fileRequest } from './files';
import { outcome } from './results';
import { settingsSchema } from './settings';

const failure = z.object({ code: z.enum(ERROR_CODES), message: z.string() });

const block = z.discriminatedUnion('type', [
  z.object({ type: z.literal('text'), text: z.string() }),
  z.object({ type: z.literal('image'), data: z.string(), mimeType: z.string() }),
]);
export type Block = z.infer<typeof block>;

const reply = z.object({
  isError: z.boolean(),
  blocks: z.array(block),
  /** Comes with any call that ran steps, whether they worked or not. */
  outcome: outcome.optional(),
  /** The host that the client has arrived on, if it has not been there before. */
  newSite: z.string().optional(),
  /** An operation answers with one of these two. */
  data: z.unknown().optional(),
  failure: failure.optional(),
});
export type Reply = z.infer<typeof reply>;

/** The highest ref and tab numbers handed out. The server keeps them, so none is reused after a browser restart. */
const counters = z.object({ ref: z.int(), tab: z.int() });
export type Counters = z.infer<typeof counters>;

/** A `resumable` client, such as `pillion call`, keeps its tabs when its connection ends. */
const clientIdentity = z.object({ id: z.string(), name: z.string(), resumable: z.boolean() });
export type ClientIdentity = z.infer<typeof clientIdentity>;

/** `sending`: the present row is about to be sent, once that is on disk. `rows`: the rows still to do, for the person. */
const jobQuestion = z.enum(['sending', 'rows']);
export type JobQuestion = z.infer<typeof jobQuestion>;

export const serverMessage = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('call'),
    id: z.int(),
    tool: z.string(),
    args: z.unknown(),
    /** Time left to answer in. */
    withinMs: z.number(),
    settings: settingsSchema,
    client: clientIdentity,
    counters,
  }),
  z.object({ type: z.literal('cancel'), id: z.int() }),
  /** Sent on connecting anew, so that the extension sees this client leave even if it makes no further call. */
  z.object({ type: z.literal('resume'), clientId: z.string() }),
  /** A file has changed in the folder that `serve` offers at this origin. */
  z.object({ type: z.literal('files-changed'), origin: z.string() }),
  /** To a file request or a job question. */
  z.object({
    type: z.literal('answer'),
    id: z.int(),
    result: z.unknown().optional(),
    failure: failure.optional(),
  }),
]);
export type ServerMessage = z.infer<typeof serverMessage>;
export type CallMessage = Extract<ServerMessage, { type: 'call' }>;

export const extensionMessage = z.discriminatedUnion('type', [
  z.object({ type: z.literal('reply'), id: z.int(), reply, counters }),
  z.object({ type: z.literal('file-request'), id: z.int(), request: fileRequest }),
  z.object({ type: z.literal('job-question'), id: z.int(), callId: z.int(), question: jobQuestion }),
]);
export type ExtensionMessage = z.infer<typeof extensionMessage>;
