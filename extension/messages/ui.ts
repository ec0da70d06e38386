// Each of the extension's pages opens a port named after its view. The worker sends it the whole view at every change.
import type { Rule, SiteRules } from '#shared/policy/site-policy';
import type { GuardMode } from '#shared/protocol/settings';
import type { Answer, HarmlessWrite, Prompt } from './prompts';
import type { SentEntry } from './sent';
import type { AgentLabel, TimelineEntry } from './timeline';

export const RULES = ['trust', 'ask', 'strict', 'read-only', 'blocked'] as const satisfies Rule[];

export type RunState = 'running' | 'paused' | 'stopped';

export interface RequestNotice {
  id: string;
  agent: AgentLabel;
  /** `asks to act on shop.example` */
  headline: string;
  detail: string;
  /** The person has said yes, and the agent has not come back for the answer. */
  isAllowed: boolean;
}

interface AgentTabView {
  id: number;
  name: string;
  title: string;
  url: string;
  /** What applies on the tab's site, by the flags and the person's rules together. */
  mode: GuardMode | 'blocked';
}

export interface ClientView {
  id: string;
  agent: AgentLabel;
  /** What applies on a site that has no rule of its own. */
  mode: GuardMode | 'blocked';
  tabs: AgentTabView[];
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

export interface LinkView {
  connected: boolean;
  problem?: string;
  /** The command that is likely to mend it. */
  fix?: 'install' | 'doctor';
  /** The command line that starts Pillion on this computer, where the build or `install` has left word of it. */
  program?: string;
}

export interface Views {
  panel: {
    link: LinkView;
    run: RunState;
    profile: string;
    clients: ClientView[];
    requests: RequestNotice[];
    jobs: (JobProgress & { clientId: string; agent: AgentLabel })[];
    recording?: RecordingView;
    /** The name that the last recording was saved under. */
    savedFlow?: string;
    timeline: TimelineEntry[];
    rules: SiteRules;
    harmless: HarmlessWrite[];
    askNewSites: boolean;
  };
  /** The latest first. */
  sent: { entries: SentEntry[] };
  welcome: { link: LinkView; clients: string[]; askNewSites: boolean };
  /** The request that the window's address names, until it is answered or withdrawn. */
  request: { run: RunState; request?: { id: string; agent: AgentLabel; prompt: Prompt } };
}

export type Command =
  | { type: 'run'; state: RunState }
  | { type: 'answer'; id: string; answer: Omit<Answer, 'picked'> }
  | { type: 'draft-reply'; id: string; text: string }
  | { type: 'show-request'; id: string }
  | { type: 'take-back-yes'; id: string }
  | { type: 'show-tab'; tabId: number }
  | { type: 'take-back-tab'; tabId: number }
  /** With no `site`, for all sites. With no `rule`, removes it. `replaces` is a narrower host whose rule goes. */
  | { type: 'rule'; site?: string; rule?: Rule; replaces?: string }
  | { type: 'forget-harmless'; write: HarmlessWrite }
  | { type: 'ask-new-sites'; isOn: boolean }
  | { type: 'stop-job'; clientId: string; id: string }
  | { type: 'start-recording' | 'finish-recording' | 'discard-recording' }
  | { type: 'save-recording'; name: string }
  | { type: 'clear-sent' }
  | { type: 'rename'; name: string };

/** `problem` says why a view could not be made or a command failed. */
export type Update<View> = { view: View } | { problem: string };
