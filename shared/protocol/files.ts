// Files and documents, as the server and the extension speak of them.
import { z } from '../zod';
import { defineOperation } from './operation';

/** A table as `read` gives it. */
const plainTable = z.object({
  caption: z.string().optional(),
  columns: z.array(z.string()).optional(),
  rows: z.array(z.array(z.string())),
});
export type PlainTable = z.infer<typeof plainTable>;

/** The server confines each path to the allowed folders. `data` is base64. */
export const fileRequest = z.discriminatedUnion('op', [
  /** `url` is the page that an upload goes to. */
  z.object({ op: z.literal('stat'), path: z.string(), url: z.string().optional() }),
  z.object({ op: z.literal('read'), path: z.string(), offset: z.int(), length: z.int(), url: z.string().optional() }),
  z.object({ op: z.literal('save'), path: z.string(), data: z.string() }),
  z.object({ op: z.literal('save-table'), path: z.string(), table: plainTable }),
  /** With `data`, `path` only names the document in errors. */
  z.object({ op: z.literal('parse'), path: z.string(), data: z.string().optional(), asTables: z.boolean() }),
]);
export type FileRequest = z.infer<typeof fileRequest>;

/** The answer to `stat`. `read` answers with base64, and a save with the absolute path. */
export const fileInfo = z.object({ name: z.string(), size: z.number(), type: z.string(), modified: z.number() });
export type FileInfo = z.infer<typeof fileInfo>;

/** A page of a PDF, a sheet of a workbook, or the whole of any other file. It has `markdown` or `tables`, as asked. */
const documentPart = z.object({
  name: z.string().optional(),
  markdown: z.string().optional(),
  tables: z.array(plainTable).optional(),
});
export type DocumentPart = z.infer<typeof documentPart>;

/** The answer to `parse`. */
export const parsedDocument = z.object({
  isPdf: z.boolean(),
  /** Its kind and size, such as `PDF, 3 pages`. */
  about: z.string(),
  parts: z.array(documentPart),
  notes: z.array(z.string()),
});
export type ParsedDocument = z.infer<typeof parsedDocument>;

/** The requests above, as the extension makes them. A save gives the absolute path written. */
export interface HostFiles {
  stat(path: string, url?: string): Promise<FileInfo>;
  read(path: string, offset: number, length: number, url?: string): Promise<string>;
  save(path: string, data: string): Promise<string>;
  saveTable(path: string, table: PlainTable): Promise<string>;
  parse(source: { path: string; data?: string; asTables: boolean }): Promise<ParsedDocument>;
}

export const listDownloads = defineOperation({
  name: 'listDownloads',
  tool: 'read',
  input: z.object({}),
  output: z.array(z.object({ path: z.string(), size: z.number(), endedAt: z.number() })),
  isBookkeeping: true,
});

/** Asks the person for one file outside the allowed folders. `unasked`: this client runs without them. */
export const askForFile = defineOperation({
  name: 'askForFile',
  tool: 'read',
  input: z.object({
    path: z.string(),
    use: z.enum(['read', 'upload', 'save']),
    bytes: z.number().optional(),
    url: z.string().optional(),
  }),
  output: z.enum(['yes', 'no', 'pending', 'unasked']),
});
