// What went out. These types are also the stored and the exported format.
import type { CommitDetails } from './prompts';

export interface SentWrite {
  /** `POST /pay` */
  name: string;
  /** `cut-off` may have arrived. `unanswered` is for a write that gets no answer, such as a socket message. */
  state: 'waiting' | 'answered' | 'cut-off' | 'unanswered' | 'unsent';
  status?: number;
}

export interface SentEntry extends Omit<CommitDetails, 'control'> {
  id: string;
  at: number;
  client: string;
  /** Whether the person was asked, or a rule or flag let it go. */
  wasAsked: boolean;
  writes: SentWrite[];
}
