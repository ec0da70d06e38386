// What the side panel and the journal keep of each call. It holds no value that was entered, and no query of an address.
import type { ErrorCode } from '#shared/protocol/errors';
import type { StepResult, Write } from '#shared/protocol/results';

/** The colours that the browser has for tab groups, less grey. */
export const AGENT_COLOURS = ['purple', 'cyan', 'orange', 'pink', 'green', 'blue', 'yellow', 'red'] as const;

/** Tells one session from another of the same client. */
export interface AgentLabel {
  name: string;
  /** Counts the sessions of one client. From 2 on it is part of the name. */
  number: number;
  colour: (typeof AGENT_COLOURS)[number];
}

export interface TimelineStep {
  /** `Click “Save”` */
  text: string;
  status: StepResult['status'] | 'running';
  error?: ErrorCode;
}

export interface TimelineEntry {
  id: string;
  clientId: string;
  agent: AgentLabel;
  tool: string;
  /** The job that it is the latest piece of. */
  series?: string;
  startedAt: number;
  /** `Filled 6 fields` */
  title: string;
  /** The host, with its port. */
  site?: string;
  /** What was asked for, in the agent's own terms. */
  subject: string;
  steps: TimelineStep[];
  /** The commits that were let go, with their writes, which may end after the call has. */
  commits: { action: string; writes: Write[] }[];
  /** All the writes of the call, as they stood when it ended. */
  writes: Write[];
  validation: string[];
  end?: { ms: number; tokens: number; error?: ErrorCode };
}

/** `POST /graphql PayInvoice` */
export function routeOf({ method, route, operation }: Write): string {
  return [method, route, operation].filter(Boolean).join(' ');
}

export function writesOutsideCommits({ commits, writes }: TimelineEntry): Write[] {
  const known = new Set(commits.flatMap((commit) => commit.writes.map(routeOf)));
  return writes.filter((write) => !known.has(routeOf(write)) || !hasLeft(write));
}

export function writesOf(entry: TimelineEntry): Write[] {
  return [...entry.commits.flatMap(({ writes }) => writes), ...writesOutsideCommits(entry)];
}

export function hasLeft({ state }: Write): boolean {
  return state !== 'held' && state !== 'blocked';
}
