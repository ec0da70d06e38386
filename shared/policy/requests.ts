// Whether a write that a step has caused is a commit. Many reads go by POST, so the method alone is no evidence.
import { actionNamedIn, judgeAddress } from './addresses';
import type { StepWords } from './facts';
import { type Likeness, likenessOf } from './model/likeness';
import type { WriteFacts } from './operations';
import {
  changesDatabase,
  graveState,
  hasKey,
  isChange,
  isHousekeeping,
  isKeepAlive,
  isPrivate,
  isQuery,
  isTelemetry,
  queriesDatabase,
  isNamedAsRead,
} from './request-kinds';
import {
  committingHandler,
  deletesRecord,
  hasWord,
  nameWithVerb,
  outwardCall,
  outwardName,
  subjectOf,
  wordsOf,
} from './request-names';
import {
  commit,
  HARMLESS,
  type Rule,
  type Ruling,
  reasonOf,
  rulingOf,
  type Signal,
  strongest,
  strongestOf,
  UNKNOWN,
} from './signals';
import * as code from './words/code';

/** What the step says of the writes that follow it. */
export interface StepEvidence {
  signal?: Signal;
  words?: StepWords;
  /** It hands something over: a message stands beside it, or its label adds, continues or names a price. */
  offers?: boolean;
  /** It changed the value of a field or a switch. */
  changesValue?: boolean;
  /** It is a save shortcut, which was let through so that its request could be judged. */
  saves?: boolean;
  /** Where its form posts, if a request there can only be that form's submit. */
  formAddress?: string;
}

type Facts = WriteFacts & { step: StepEvidence; likeness: Likeness };

const ASKS_NOTHING = /^(GET|HEAD|OPTIONS)$/;

const namedFor = (name: string | undefined) => name && `the request is named "${name}"`;

function graveName(facts: Facts): string | undefined {
  const { operation } = facts;
  const name = nameWithVerb(code.COMMIT_VERBS, operation) ?? committingHandler(operation);
  return name && operation.graphql !== 'query' && !isTelemetry(facts) ? name : undefined;
}

/** What is executed or submitted may be a report or a search, but not if it is a program. */
function runsCode({ operation }: Facts): string | undefined {
  const isProgram = operation.method === 'WS' || hasKey(operation, /^(code|script|source|command|cmd)$/);
  return isProgram ? nameWithVerb(code.SUBMIT_VERBS, operation) : undefined;
}

/** `postMessage` and `/orders/7/refund` act. A bare `/order` may only fetch one. */
function graveNounAsVerb({ operation, step }: Facts): string | undefined {
  const name = nameWithVerb(code.GRAVE_NOUNS, operation);
  if (!name || step.signal?.level === 'browses' || code.TRANSIENT.test(name) || hasWord(name, code.PRIVATE))
    return undefined;
  const words = wordsOf(name);
  const hasObject =
    words.length > 1 && !code.READING_MATTER.has(words.at(-1) ?? '') && !hasWord(subjectOf(operation), code.PRIVATE);
  return hasObject || (words.length === 1 && (operation.followsId || step.offers || operation.method === 'WS'))
    ? name
    : undefined;
}

const WRITE_RULES: Rule<Facts>[] = [
  { level: 'commits', why: 'the request deletes', applies: ({ operation }) => deletesRecord(operation) },
  { level: 'commits', applies: (facts) => namedFor(graveName(facts) ?? runsCode(facts)) },
  {
    level: 'commits',
    why: 'the request holds a statement that changes a database',
    applies: ({ operation }) => changesDatabase(operation),
  },
  // What is saved can look like anything: a query, a draft, a layout.
  {
    level: 'commits',
    why: 'the shortcut saves or sends',
    applies: (facts) =>
      facts.step.saves && facts.operation.graphql !== 'query' && !isTelemetry(facts) && !isKeepAlive(facts),
  },
  { level: 'reads', applies: (facts) => isTelemetry(facts) || isKeepAlive(facts) },
  { level: 'reads', applies: ({ operation, isNavigation }) => !isNavigation && isQuery(operation) },
  {
    level: 'reads',
    applies({ operation, isNavigation, likeness, step }) {
      // What a form saves can be a query or a sort order too.
      if (isNavigation || step.signal?.level === 'ambiguous') return false;
      return queriesDatabase(operation) || (likeness !== 'surelyChanges' && isNamedAsRead(operation));
    },
  },
  {
    level: 'suspect',
    applies: ({ operation, step }) =>
      (step.offers || hasKey(operation, code.CONTENT_KEY)) && namedFor(outwardName(operation)),
  },
  { level: 'suspect', applies: ({ operation }) => namedFor(outwardCall(operation)) },
  { level: 'suspect', applies: ({ operation }) => graveState(operation) },
  {
    level: 'suspect',
    why: 'the request carries payment details',
    applies: ({ operation }) => hasKey(operation, code.PAYMENT_KEY),
  },
  { level: 'surelyHarmless', applies: ({ likeness }) => likeness === 'surelyHarmless' },
  { level: 'ambiguous', applies: (facts) => namedFor(graveNounAsVerb(facts)) },
  { level: 'ambiguous', applies: ({ operation }) => namedFor(nameWithVerb(code.SUBMIT_VERBS, operation)) },
  {
    level: 'ambiguous',
    why: "the request goes to its form's address",
    applies: ({ url, step }) => url === step.formAddress,
  },
  {
    level: 'surelyChanges',
    applies: ({ operation, likeness, step }) =>
      likeness === 'surelyChanges' && !isHousekeeping(operation, step.changesValue === true),
  },
  { level: 'private', applies: ({ operation, step }) => isPrivate(operation, step.changesValue === true) },
  { level: 'changes', applies: ({ operation, likeness }) => likeness === 'changes' || isChange(operation) },
  { level: 'browses', applies: ({ likeness }) => likeness === 'harmless' },
];

/** A GET is a write only if its address acts. A script's may just fetch the question, and its reads carry tokens too. */
function signalOfAddress({ url, isNavigation }: WriteFacts): Signal | undefined {
  const why = reasonOf(judgeAddress(url));
  if (!why || !(isNavigation || actionNamedIn(url))) return undefined;
  return isNavigation ? { level: 'commits', why } : { level: 'changes' };
}

export function isWrite(request: Pick<WriteFacts, 'method' | 'url' | 'isNavigation'>): boolean {
  if (!ASKS_NOTHING.test(request.method)) return true;
  if (request.method !== 'GET') return false;
  return request.isNavigation ? judgeAddress(request.url).kind === 'commit' : actionNamedIn(request.url) !== undefined;
}

/** With no step, this is what the request shows by itself. */
export function signalOfWrite(write: WriteFacts, step: StepEvidence = {}): Signal | undefined {
  if (ASKS_NOTHING.test(write.method)) return strongest([signalOfAddress(write), step.signal]);
  const likeness = likenessOf(step.words, write.operation);
  return strongest([strongestOf(WRITE_RULES, { ...write, step, likeness }), step.signal]);
}

export function judgeWrite(write: WriteFacts, step?: StepEvidence): Ruling {
  return rulingOf(signalOfWrite(write, step));
}

/** For a write that is no step's answer. It may be the page's own, so only what it says outright counts. */
export function judgeLateWrite(write: WriteFacts): Ruling {
  const signal = signalOfWrite(write);
  if (signal?.level === 'reads') return HARMLESS;
  const why = signal?.level === 'commits' ? signal.why : namedFor(nameWithVerb(code.SUBMIT_VERBS, write.operation));
  return why ? commit(why) : UNKNOWN;
}
