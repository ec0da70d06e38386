// What the timeline and journal say of a call. Any value may be a password, and so may part of an address, so these
// take only the parts of a call that are known to be neither.
import { MASK, maskSecrets } from '#shared/policy/mask';
import type { Reply } from '#shared/protocol/calls';
import type { Secret } from '#shared/protocol/settings';

const MAX_LENGTH = 200;
const VALUE_START = 6;
const PLAIN_ARGUMENTS = ['action', 'format', 'detail', 'scope', 'target', 'tab'];
/** Their replies start with a line of Pillion's own. Any other may start with what a page stores. */
const TOOLS_WITH_HEADLINE = ['navigate', 'snapshot', 'act', 'fill'];
/** A chord that types no character. */
const NAMED_KEY =
  /^(\w+\+)*(Enter|Tab|Escape|Space|Backspace|Delete|Home|End|Page(Up|Down)|Arrow(Up|Down|Left|Right))$/;
const UNTYPED_ACTIONS = ['press', 'scroll', 'wait', 'navigate'];
const ADDRESS = /\b(https?:\/\/)(?:[^\s/]*@)?([^\s?#]*)\S*/g;

type Fields = Record<string, unknown>;

const fieldsOf = (value: unknown): Fields => (typeof value === 'object' && value !== null ? { ...value } : {});
const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : [value]);
const texts = (...values: unknown[]) =>
  values.filter((value): value is string => typeof value === 'string' && value !== '');
const bare = (text: string) => text.replaceAll('\\', '').replace(/\s+/g, ' ').trim();
const placeOf = (url: string) => (/^\w+$/.test(url) ? url : url.replace(/^(\w+:\/\/)?([^/]*@)?|[?#].*/gs, ''));

export function clip(text: string, length: number): string {
  const line = text.replace(/\s+/g, ' ').trim();
  return (line.length > length ? `${line.slice(0, length - 1)}…` : line).toWellFormed();
}

function stepSubject(step: unknown): string {
  const { action, target, value, to } = fieldsOf(step);
  const [given = ''] = texts(value);
  const key = action === 'press' && NAMED_KEY.test(given) ? given : undefined;
  return texts(
    action,
    key,
    action === 'navigate' && placeOf(given),
    target,
    ...texts(to).map((end) => `to ${end}`),
  ).join(' ');
}

export function subjectOf(args: unknown, secrets: Secret[]): string {
  const given = fieldsOf(args);
  const parts = [
    ...PLAIN_ARGUMENTS.map((name) => given[name]),
    ...texts(given.url, ...listOf(given.urls)).map(placeOf),
    ...[...listOf(given.fields), ...listOf(given.steps)].map(stepSubject),
    ...texts(given.submit).map((button) => `click ${button}`),
  ];
  return clip(maskSecrets(texts(...parts).join(', '), secrets), MAX_LENGTH);
}

export function textOf({ blocks }: Reply): string {
  return blocks.flatMap((block) => (block.type === 'text' ? block.text : [])).join('\n');
}

export function outcomeOf(tool: string, args: unknown, reply: Reply): { error?: string; outcome: string } {
  const text = textOf(reply);
  const failure = reply.isError ? /^error (\w+): (.*)/m.exec(text) : null;
  const headline = failure?.[2] ?? (TOOLS_WITH_HEADLINE.includes(tool) ? text.split('\n', 1)[0] : undefined);
  // A script's error is the script's own text.
  const shown = tool === 'evaluate' && failure ? '' : (headline ?? 'ok');
  return { error: failure?.[1], outcome: clip(beforeAnyValue(shown, args).replace(ADDRESS, '$1$2'), MAX_LENGTH) };
}

/**
 * A reply may quote a value that it was given, escaped or shortened, so the line ends where one starts. A value of a
 * character or two would match all over, and tells little.
 */
function beforeAnyValue(line: string, args: unknown): string {
  const given = fieldsOf(args);
  const starts = [given, ...listOf(given.fields), ...listOf(given.steps)]
    .map(fieldsOf)
    .filter(({ action }) => !UNTYPED_ACTIONS.includes(String(action)))
    .flatMap(({ value, values }) => texts(typeof value === 'number' ? String(value) : value, ...listOf(values)))
    .map((value) => bare(value).slice(0, VALUE_START))
    .filter((start) => start.length > 2);
  const plain = bare(line);
  const found = starts.map((start) => plain.indexOf(start)).filter((index) => index >= 0);
  return found.length > 0 ? plain.slice(0, Math.min(...found)) + MASK : plain;
}

/** `Click [e7 button: Save = "x"]` becomes `Click` and `Save`. */
export function splitCaption(caption: string): { verb: string; name: string } {
  const [, verb = '', item = ''] = /^([^[]*)(?:\[\S+ ((?:[^\\\]]|\\.)*)\])?/s.exec(caption) ?? [];
  const [prefix = '', role = ''] = /^([a-z]+)[a-z -]*:/.exec(item) ?? [];
  const name = item.slice(prefix.length).replace(/ = .*/s, '').replace(/\\(.)/g, '$1');
  return { verb: verb.trim(), name: name.trim() || role };
}
