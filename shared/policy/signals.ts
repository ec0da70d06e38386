// Each rule gives a signal, and the signals have one fixed precedence. So the order of the rules decides nothing, and
// no sign of harmlessness can outweigh a stronger sign of a commit.

/** Strongest first. */
export const LEVELS = [
  /** It says outright that it deletes, pays, publishes or sends. */
  'commits',
  /** It says outright that it only looks something up, or only reports usage. */
  'reads',
  /** Its wording or its surroundings point to a commit. */
  'suspect',
  /** The model finds it very like the harmless ones among its examples. */
  'surelyHarmless',
  /** It points to a commit, in words that a search or a calculator uses too: "Submit", "Update". */
  'ambiguous',
  /** The model finds it very like the commits among its examples. */
  'surelyChanges',
  /** It writes, but only what stays the person's own: a draft, a cart, a sign-in, the layout. */
  'private',
  /** It seems to change something, and nothing says what. */
  'changes',
  /** It looks like browsing. */
  'browses',
] as const;
type Level = (typeof LEVELS)[number];

export interface Signal {
  level: Level;
  /** Completes "It is held, because …". Only the levels that can hold need one. */
  why?: string;
}

/** `unknown`: nothing shows that it is a commit, nor that it is harmless. */
export type Ruling =
  { kind: 'commit'; why: string; isAmbiguous?: boolean } | { kind: 'harmless' } | { kind: 'unknown' };

export const HARMLESS: Ruling = { kind: 'harmless' };
export const UNKNOWN: Ruling = { kind: 'unknown' };
export const commit = (why: string): Ruling => ({ kind: 'commit', why });

/** A rule gives nothing, or `true` or a reason when it applies. */
export interface Rule<Facts> extends Signal {
  applies(facts: Facts): boolean | string | undefined;
}

const rank = ({ level }: Signal) => LEVELS.indexOf(level);

export function strongest(signals: (Signal | undefined)[]): Signal | undefined {
  return signals.filter((signal) => signal !== undefined).sort((one, other) => rank(one) - rank(other))[0];
}

/** Weaker rules are not tried once one applies, since some facts take time to gather. */
export function strongestOf<Facts>(rules: Rule<Facts>[], facts: Facts): Signal | undefined {
  for (const rule of rules.toSorted((one, other) => rank(one) - rank(other))) {
    const found = rule.applies(facts);
    if (found) return { level: rule.level, why: found === true ? rule.why : found };
  }
  return undefined;
}

export function rulingOf(signal: Signal | undefined): Ruling {
  if (!signal || signal.level === 'changes' || signal.level === 'surelyChanges') return UNKNOWN;
  const { level, why = 'it looks like a commit' } = signal;
  if (level === 'ambiguous') return { kind: 'commit', why, isAmbiguous: true };
  return level === 'commits' || level === 'suspect' ? commit(why) : HARMLESS;
}

/** What a ruling that a step is a commit says of the writes that follow it. */
export function signalOfCommit(ruling: Ruling): Signal | undefined {
  return ruling.kind === 'commit'
    ? { level: ruling.isAmbiguous ? 'ambiguous' : 'suspect', why: ruling.why }
    : undefined;
}

export function reasonOf(ruling: Ruling): string | undefined {
  return ruling.kind === 'commit' ? ruling.why : undefined;
}
