// Each of the extension's pages opens a port named after itself. The worker sends it a whole view at every change.
import type { Rule, SiteRules } from '#shared/policy/site-policy';
import type { GuardMode } from '#shared/protocol/settings';
import type { Answer, Prompt } from './prompts';

export const RULES = ['trust', 'ask', 'strict', 'read-only', 'blocked'] as const satisfies Rule[];

export type RunState = 'running' | 'paused' | 'stopped';

export interface OpenRequest {
  id: string;
  client: string;
  prompt: Prompt;
}

export interface TimelineEntry {
  id: string;
  clientId: string;
  client: string;
  tool: string;
  startedAt: number;
  /** What was asked for, without any value. */
  subject: string;
  end?: { ms: number; tokens: number; error?: string; outcome: string };
}

export interface ClientView {
  id: string;
  name: string;
  guard: GuardMode;
  tabs: { id: number; name: string; title: string; url: string }[];
}

/** A job over rows or pages, as its owner last reported it. */
export interface JobProgress {
  /** As the agent knows it: `j1`. */
  id: string;
  /** `Enter people.xlsx`, `Collect orders.csv` */
  title: string;
  url?: string;
  state: 'running' | 'finished' | 'stopped';
  /** Unknown while a list is being collected. */
  total?: number;
  done: number;
  failed?: number;
  skipped?: number;
  unknown?: number;
  /** The rows that failed or may have arrived, with the site's words. */
  problems?: { row: number; message: string }[];
  /** Why it ended early, or where its results are. */
  note?: string;
}

/** A task that the person is teaching. */
export interface RecordingView {
  /** `naming`: the person has finished, and is to name the flow. */
  state: 'recording' | 'naming';
  url: string;
  /** In plain words. */
  steps: string[];
}

interface Link {
  connected: boolean;
  problem?: string;
}

export interface Views {
  panel: {
    link: Link;
    run: RunState;
    profile: string;
    clients: ClientView[];
    requests: OpenRequest[];
    timeline: TimelineEntry[];
    rules: SiteRules;
  };
  welcome: { link: Link; clients: string[] };
  request: { requests: OpenRequest[] };
}

export type Command =
  | { type: 'run'; state: RunState }
  | { type: 'answer'; id: string; answer: Omit<Answer, 'picked'> }
  | { type: 'show-request'; id: string }
  | { type: 'show-tab'; tabId: number }
  | { type: 'rule'; scope: string; rule?: Rule }
  | { type: 'rename'; name: string };

/** `problem` says why a view could not be made or a command failed. */
export type Update<View> = { view: View } | { problem: string };
