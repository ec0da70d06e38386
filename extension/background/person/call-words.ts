// What the timeline and journal say of a call. Any value may be a password, and so may part of an address, so these
// take only the parts of a call that are known to be neither.
import type { TimelineStep } from '#messages/timeline';
import type { StepResult } from '#shared/protocol/results';
import { type PlainStep, stepInWords } from './step-words';

const MAX_SUBJECT = 200;
const MAX_NAME = 80;
const MAX_PHRASES = 3;
const PLAIN_ARGUMENTS = ['action', 'format', 'detail', 'scope', 'target', 'tab'];
/** A chord that types no character. */
const NAMED_KEY =
  /^((\w+\+)*(Enter|Tab|Escape|Space|Backspace|Delete|Home|End|Page(Up|Down)|Arrow(Up|Down|Left|Right))|(Control|Meta|Mod)\+(\w+\+)*\w)$/;

/** What a tool without steps does. */
const TOOL_DEEDS: Record<string, string> = {
  navigate: 'Open a page',
  snapshot: 'Look at the page',
  read: 'Read the page',
  collect: 'Collect rows from a list',
  screenshot: 'Take a screenshot',
  ask_user: 'Ask for your help',
  journal: 'Use its journal',
  evaluate: 'Run a script',
  inject: 'Add a script or style',
  diagnostics: 'Check the console and requests',
  network: 'Work on network settings',
  storage: 'Use the site’s storage',
  emulate: 'Emulate a device or place',
  pdf: 'Save the page as a PDF',
  audit: 'Audit the page',
  act: 'Run its steps',
  list: 'List the tabs',
  open: 'Open new tabs',
  use: 'Take up a tab',
  close: 'Close a tab',
  back: 'Go back',
  forward: 'Go forward',
  reload: 'Reload the page',
};

/** The past tense of each word that a sentence can start with, where adding "ed" does not give it. */
const IRREGULAR: Record<string, string> = {
  Set: 'Set',
  Read: 'Read',
  Drag: 'Dragged',
  Go: 'Went',
  Take: 'Took',
  Run: 'Ran',
};
const UNSEEN_STEPS = ['wait', 'wait_gone', 'scroll', 'hover'];

type Fields = Record<string, unknown>;

const fieldsOf = (value: unknown): Fields => (typeof value === 'object' && value !== null ? { ...value } : {});
const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const texts = (...values: unknown[]) =>
  values.filter((value): value is string => typeof value === 'string' && value !== '');
const withoutQuery = (url: string) => url.replace(/^(\w+:\/\/)?([^/]*@)?|[?#].*/gs, '');
const lowerFirst = (text: string) => text.charAt(0).toLowerCase() + text.slice(1);

export function clip(text: string, length: number): string {
  const line = text.replace(/\s+/g, ' ').trim();
  return (line.length > length ? `${line.slice(0, length - 1)}…` : line).toWellFormed();
}

function withoutValue(given: unknown): PlainStep {
  const { action = 'set', target, to, value, in: within } = fieldsOf(given);
  const [text = ''] = texts(value);
  const isPlain = (action === 'press' && NAMED_KEY.test(text)) || (action === 'scroll' && /^[a-z]{1,6}$/.test(text));
  return {
    action: texts(action)[0] ?? '',
    target: texts(target)[0],
    in: texts(within)[0],
    to: texts(to)[0],
    value: action === 'navigate' ? withoutQuery(text) : isPlain ? text : undefined,
  };
}

/** The steps of an `act` or a `fill`, without what they enter. */
export function stepsOf(args: unknown): PlainStep[] {
  const { fields, steps, submit } = fieldsOf(args);
  const clicks = texts(submit).map((target) => ({ action: 'click', target }));
  return [...listOf(fields), ...listOf(steps), ...clicks].map(withoutValue);
}

export function subjectOf(args: unknown): string {
  const given = fieldsOf(args);
  const parts = [
    ...PLAIN_ARGUMENTS.map((name) => given[name]),
    ...texts(given.url, ...listOf(given.urls)).map(withoutQuery),
    ...stepsOf(args).map(({ action, value, target, to }) => texts(action, value, target, to && `to ${to}`).join(' ')),
  ];
  return clip(texts(...parts).join(', '), MAX_SUBJECT);
}

/** A ref means nothing to the person, so the element's name takes its place once that is known. */
export function stepText(step: PlainStep, result: StepResult | undefined): string {
  const name = (written: string | undefined, found: StepResult['target']) =>
    found?.name ? `text=${clip(found.name, MAX_NAME)}` : written && clip(written, MAX_NAME);
  return stepInWords({ ...step, target: name(step.target, result?.target), to: name(step.to, result?.to) });
}

function inPast(sentence: string): string {
  return sentence.replace(/^[\w-]+/, (verb) => IRREGULAR[verb] ?? `${verb.replace(/e$/, '')}ed`);
}

/** A deed that failed may still have had its effect, so it is only said to have been tried. */
export function deedTitle(deed: string, status: 'done' | 'failed'): string {
  return status === 'done' ? inPast(deed) : `Tried to ${lowerFirst(deed)}`;
}

export function toolDeed(tool: string, args: unknown): string {
  const { action, url, urls } = fieldsOf(args);
  const kind = tool === 'tabs' ? (action ?? (urls ? 'open' : 'list')) : tool === 'navigate' ? url : tool;
  const deeds = new Map(Object.entries(TOOL_DEEDS));
  return deeds.get(texts(kind)[0] ?? '') ?? deeds.get(tool) ?? `Use the ${tool} tool`;
}

/** `Filled 6 fields and clicked “Save”`. It names only what was done, or else the step that could not be. */
export function stepsTitle(steps: (TimelineStep & { action: string })[]): string {
  const done = steps.filter(({ status }) => status === 'done');
  const running = steps.find(({ status }) => status === 'running');
  if (running) return running.text;
  if (done.length === 0) {
    const first = steps.find(({ status }) => status === 'failed') ?? steps[0];
    return first ? deedTitle(first.text, 'failed') : 'Did nothing';
  }
  const telling = done.filter(({ action }) => !UNSEEN_STEPS.includes(action));
  const sets = telling.filter(({ action }) => action === 'set');
  const phrases = (telling.length > 0 ? telling : done).flatMap((step) => {
    if (sets.length < 2 || step.action !== 'set') return inPast(step.text);
    return step === sets[0] ? `Filled ${sets.length} fields` : [];
  });
  const [first = '', ...rest] = phrases;
  const last = rest.pop();
  if (!last) return first;
  if (phrases.length > MAX_PHRASES) return `Did ${done.length} steps, and last ${lowerFirst(last)}`;
  return `${[first, ...rest.map(lowerFirst)].join(', ')} and ${lowerFirst(last)}`;
}
