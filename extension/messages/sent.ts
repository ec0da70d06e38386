// What went out. These types are also the stored and the exported format.
import type { Write } from '#shared/protocol/results';
import type { CommitDetails } from './prompts';

export const SENT_VERSION = 1;

export interface SentEntry extends Omit<CommitDetails, 'control'> {
  id: string;
  at: number;
  client: string;
  /** How many values were left out to keep the record small. */
  valuesLeftOut?: number;
  /** Whether the person was asked, or a rule or flag let it go. */
  wasAsked: boolean;
  writes: Write[];
  /** What the page said against the form afterwards. Many sites refuse one with status 200. */
  validation?: string[];
}
