// Whether a write that a step has caused is a commit. Many reads go by POST, so the method alone is no evidence.
import { actionNamedIn, judgeAddress } from './addresses';
import type { WriteFacts } from './operations';
import {
  changesDatabase,
  dependsOnValue,
  graveState,
  hasKey,
  isChange,
  isKeepAlive,
  isPrivate,
  isRead,
  isTelemetry,
  looksLikeLookUp,
  queriesDatabase,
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
import { type Rule, type Ruling, reasonOf, rulingOf, type Signal, strongest, strongestOf } from './signals';
import * as code from './words/code';

/** What the step says of the writes that follow it. */
export interface StepEvidence {
  signal?: Signal;
  /** It hands something over: a message stands beside it, or its label adds, continues or names a price. */
  offers?: boolean;
  /** It changed the value of a field or a switch. */
  changesValue?: boolean;
  /** It typed or chose a value, and neither ticked a box nor pressed Enter. */
  entersValue?: boolean;
  /** It is a save shortcut, which was let through so that its request could be judged. */
  saves?: boolean;
  /** Where its form posts, if a request there can only be that form's submit. */
  formAddress?: string;
}

type Facts = WriteFacts & { step: StepEvidence };

const ASKS_NOTHING = /^(GET|HEAD|OPTIONS)$/;

const namedFor = (name: string | undefined) => name && `the request is named "${name}"`;

function graveName(facts: Facts): string | undefined {
  const { operation } = facts;
  const name = nameWithVerb(code.GRAVE_VERBS, operation) ?? committingHandler(operation);
  const onlyQueries =
    operation.graphql === 'query' || (queriesDatabase(operation) && /\bexec(ute)?\b/.test(name ?? ''));
  return name && !onlyQueries && !isTelemetry(facts) ? name : undefined;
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
  { level: 'commits', applies: (facts) => namedFor(graveName(facts)) },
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
  { level: 'reads', applies: ({ operation, isNavigation }) => !isNavigation && isRead(operation) },
  { level: 'suspect', applies: (facts) => namedFor(graveNounAsVerb(facts)) },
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
  {
    level: 'suspect',
    why: "the request goes to its form's address",
    applies: ({ url, step }) => url === step.formAddress,
  },
  { level: 'private', applies: ({ operation, step }) => isPrivate(operation, step.changesValue === true) },
  { level: 'changes', applies: ({ operation, step }) => isChange(operation, step.changesValue === true) },
  { level: 'browses', applies: ({ operation, step }) => step.entersValue && dependsOnValue(operation) },
  { level: 'browses', applies: (facts) => looksLikeLookUp(facts, facts.step.changesValue === true) },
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
  const own = ASKS_NOTHING.test(write.method) ? signalOfAddress(write) : strongestOf(WRITE_RULES, { ...write, step });
  return strongest([own, step.signal]);
}

export function judgeWrite(write: WriteFacts, step?: StepEvidence): Ruling {
  return rulingOf(signalOfWrite(write, step));
}
