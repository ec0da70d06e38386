// Each of the extension's pages opens a port named after itself. The worker sends it a whole view at every change.
import type { Rule, SiteRules } from '#shared/policy/site-policy';
import type { GuardMode } from '#shared/protocol/settings';

export const RULES = ['ask', 'trust', 'read-only', 'blocked'] as const satisfies Rule[];

export type RunState = 'running' | 'paused' | 'stopped';

export interface Approval {
  kind: 'approval';
  url: string;
  action: string;
  values: { label: string; value: string }[];
  repeatNote?: string;
}

export interface Question {
  kind: 'question';
  message: string;
  /** Whether the answer is an element that the person clicks. */
  point: boolean;
  tab?: { id: number; url: string };
}

export type Prompt = Approval | Question;

export interface Answer {
  choice: 'yes' | 'always' | 'no';
  /** What the person wrote in reply to a question. */
  text?: string;
  /** What the person pointed at, in the notation. */
  picked?: string;
}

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
