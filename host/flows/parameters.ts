// Turns the values that were used in some steps into placeholders.
import { columnKey, enteredBy, mapEntered } from '#shared/jobs/template';
import { PillionError } from '#shared/protocol/errors';
import type { TakenStep } from '#shared/protocol/flows';
import { quote } from '#shared/snapshot/notation';
import { parseTarget } from '#shared/targets/parse';
import { echo } from '#shared/tools/nearest';

/** A shorter value is apt to turn up by chance inside other texts. */
const DISTINCTIVE_LENGTH = 4;
const ENTERING = /^(set|type|paste|replace|select|accept)$/;

type Replace = (text: string) => string;

const placeholder = (name: string) => `{{${name}}}`;
const same = (a: string, b: string) => columnKey(a) === columnKey(b);

function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

/** Whole words only, and never inside a placeholder. */
function inWords(name: string, value: string): Replace {
  const literal = value.trim().replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
  const pattern = new RegExp(`\\{\\{.*?\\}\\}|(?<![\\p{L}\\p{N}])(${literal})(?![\\p{L}\\p{N}])`, 'gu');
  return (text) => text.replace(pattern, (whole, hit?: string) => (hit ? placeholder(name) : whole));
}

/** A whole part of the path or a whole value of the query, never the host. */
function inAddress(name: string, value: string): Replace {
  return (address) => {
    const start = /^([a-z]+:\/\/)?[^/?#]*/i.exec(address)?.[0].length ?? 0;
    const rest = address.slice(start).replace(/(?<=[/=])[^/?#&=]+(?=$|[/?#&])/g, (part) => {
      return [part, part.replaceAll('+', ' ')].map(decoded).includes(value) ? placeholder(name) : part;
    });
    return address.slice(0, start) + rest;
  };
}

/** The name of a field or a button is the page's own wording, which holds a value only if it is one. */
function inTargets({ step }: TakenStep, whole: Replace, partial: Replace): void {
  for (const key of ['target', 'in', 'to'] as const) {
    const target = step[key] === undefined ? undefined : parseTarget(step[key]);
    if (target?.kind !== 'text') continue;
    const isField = key === 'target' && ENTERING.test(step.action);
    if (isField && !/^(true|false)$/.test(step.value ?? '')) continue;
    const text = (isField || target.role === 'button' ? whole : partial)(target.text);
    if (text !== target.text)
      step[key] = target.role ? `${target.role}: ${text}` : `${target.isWhole ? 'exact' : 'text'}=${text}`;
  }
}

/** Where a value was entered in several fields, those that are named like the parameter are meant. */
function stepsFor(name: string, holders: TakenStep[], rivals: string[]): TakenStep[] {
  const isNamed = (each: string, { label = '' }: TakenStep) => columnKey(label).includes(columnKey(each));
  const named = holders.filter((taken) => isNamed(name, taken));
  if (named.length > 0) return named;
  const free = holders.filter((taken) => !rivals.some((rival) => isNamed(rival, taken)));
  return rivals.length > 0 ? free.slice(0, 1) : free;
}

/** Changes the steps in place. */
export function makeParameters(steps: TakenStep[], values: [name: string, value: string][]): void {
  const entering = steps.filter(({ step }) => ENTERING.test(step.action));
  const originals = JSON.stringify(steps);
  const pending = values.toSorted(([, a], [, b]) => b.length - a.length);
  const whole = (name: string, value: string) => (text: string) => (same(text, value) ? placeholder(name) : text);
  const entered = new Set<string>();
  for (const [index, [name, value]] of pending.entries()) {
    const holders = entering.filter(({ step }) => enteredBy(step).some((text) => same(text, value)));
    const rivals = pending.slice(index + 1).flatMap(([other, text]) => (same(text, value) ? [other] : []));
    for (const taken of stepsFor(name, holders, rivals)) taken.step = mapEntered(taken.step, whole(name, value));
    if (holders.length > 0) entered.add(name);
  }
  for (const [name, value] of pending) {
    const isTelling = value.trim().length >= DISTINCTIVE_LENGTH || !entered.has(name);
    if (!isTelling || value.trim() === '' || /^(true|false)$/.test(value)) continue;
    const words = inWords(name, value);
    for (const taken of steps) {
      const { step } = taken;
      if (step.action === 'navigate') step.value = inAddress(name, value)(step.value ?? '');
      else if (ENTERING.test(step.action))
        taken.step = mapEntered(step, (text) => (same(text, value) ? text : words(text)));
      inTargets(taken, whole(name, value), words);
    }
  }
  const unused = values.find(
    ([name]) => !JSON.stringify(steps).includes(JSON.stringify(placeholder(name)).slice(1, -1)),
  );
  if (!unused) return;
  const used = (JSON.parse(originals) as TakenStep[]).flatMap(({ step }) =>
    ENTERING.test(step.action) ? enteredBy(step) : [],
  );
  const listed = used.filter(Boolean).map((text) => `"${quote(text, 40)}"`);
  throw new PillionError(
    'bad_args',
    `No step used the value given for ${echo(unused[0])}. The values that were entered: ${listed.slice(0, 12).join(', ') || 'none'}. Nothing was saved.`,
  );
}
