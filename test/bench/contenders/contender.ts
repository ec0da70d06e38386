import type { Agent } from '../../support/agent';
import type { Meter } from '../meter';

export const CONTENDER_NAMES = { pillion: 'Pillion', playwright: 'Playwright MCP', devtools: 'chrome-devtools-mcp' };
export type ContenderId = keyof typeof CONTENDER_NAMES;

/** Long enough for a peer to read the largest page. */
export const CALL_MS = 120_000;

export interface Field {
  name: string;
  type: 'textbox' | 'combobox' | 'checkbox';
  value: string;
}

/**
 * Each job done the cheapest way that the server's default tools allow.
 * A method that gives text gives what an agent needs for its next step. `view` is such text from an earlier one.
 */
export interface Contender {
  id: ContenderId;
  meter: Meter;
  /** Another server of the same kind. */
  connect(): Promise<Agent>;
  /** Its processes outside the browser. */
  pids(): number[];
  /** Changes or inspects the page behind the scenes. Never timed. */
  evaluate(expression: string): Promise<string>;
  visit(url: string): Promise<unknown>;
  /** Visits, and gives the page with its refs. */
  arrive(url: string): Promise<string>;
  snapshot(): Promise<string>;
  article(): Promise<string>;
  click(view: string, name: string): Promise<string>;
  /** Reads the fields back, or presses `submit` and shows the result. */
  fill(view: string, fields: Field[], submit?: string): Promise<string>;
  upload(view: string, name: string, file: string): Promise<unknown>;
}

export function firstGroup(pattern: RegExp, text: string): string {
  const found = pattern.exec(text)?.[1];
  if (found === undefined) throw new Error(`${pattern} is not in: ${text.slice(0, 400)}`);
  return found;
}
