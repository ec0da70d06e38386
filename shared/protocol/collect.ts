// What the server asks of the extension while it collects a list. The server keeps all that must outlast a page.
import { z } from '../zod';
import { defineOperation } from './operation';

/** A part of a card. One that has no children has a text or an address. */
export interface CardPart {
  tag: string;
  classes: string[];
  /** The words that the card puts before it, as in `Price: 5`. */
  label?: string;
  /** What the markup calls it, by `itemprop` or the like. */
  name?: string;
  text?: string;
  url?: string;
  children?: CardPart[];
}

const cardPart: z.ZodType<CardPart> = z.lazy(() =>
  z.object({
    tag: z.string(),
    classes: z.array(z.string()),
    label: z.string().optional(),
    name: z.string().optional(),
    text: z.string().optional(),
    url: z.string().optional(),
    children: z.array(cardPart).optional(),
  }),
);

/** `key` stays the same for a column from page to page. */
const column = z.object({ key: z.string(), name: z.string() });
export type ListColumn = z.infer<typeof column>;

const cell = z.object({ key: z.string(), text: z.string(), url: z.string().optional() });
export type ListCell = z.infer<typeof cell>;

const rowBatch = z.union([
  z.object({ columns: z.array(column), rows: z.array(z.array(cell)) }),
  z.object({ cards: z.array(cardPart) }),
]);
export type RowBatch = z.infer<typeof rowBatch>;

/** How to find the same list again, on the next page too. */
const listShape = z.union([
  z.object({ headings: z.array(z.string()), ordinal: z.int() }),
  z.object({
    /** The kinds of the elements from the body down to the cards' container. */
    path: z.array(z.string()),
    tag: z.string(),
    classes: z.array(z.string()),
    outline: z.string(),
    /** For a list that was chosen by a scope: the heading that it stands under. */
    heading: z.string().optional(),
  }),
]);
export type ListShape = z.infer<typeof listShape>;

const listPosition = z.object({
  tab: z.string(),
  frameId: z.int(),
  shape: listShape,
  /** Names the frame's record of the rows that it has given. A page that is loaded anew has none. */
  reader: z.string(),
  /** The control that brings more, as a target that outlasts the page. */
  next: z.string().optional(),
  /** All of this page has been given. */
  isDrained: z.boolean(),
});
export type ListPosition = z.infer<typeof listPosition>;

/** Finds the list, or with `position` goes on in it, and gives the next rows. */
export const collectRows = defineOperation({
  name: 'collect-rows',
  tool: 'collect',
  input: z.object({
    tab: z.string().optional(),
    scope: z.string().optional(),
    next: z.string().optional(),
    position: listPosition.optional(),
    /** The page's own count of the rows has been reached, so there is no need to wait long for more. */
    hasAll: z.boolean(),
  }),
  output: z.object({
    position: listPosition,
    url: z.string(),
    batch: rowBatch.optional(),
    /** These rows took the place of the earlier ones. */
    isNewPage: z.boolean(),
    /** What the page says about the number of rows. Any of these may be the one that counts this list. */
    totals: z.array(z.int()),
    /** Rows that span the whole table, and are no records. */
    wideRows: z.int(),
    startsLate: z.boolean(),
    isEnd: z.boolean(),
    /** Why the end came early. */
    problem: z.string().optional(),
  }),
});

/** Reads labelled values from pages of their own. It may leave the last of `urls` for another call. */
export const collectDetails = defineOperation({
  name: 'collect-details',
  tool: 'collect',
  input: z.object({ urls: z.array(z.string()), labels: z.array(z.string()), pauseMs: z.number() }),
  output: z.object({
    pages: z.array(z.object({ values: z.array(z.string().nullable()), problem: z.string().optional() })),
    /** The time to leave between two pages, since the site asked for less haste. */
    pauseMs: z.number(),
  }),
});
