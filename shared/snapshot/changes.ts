// What differs between two captures of a page, as entries with a sign, ready to be ranked and folded like any others.
import { diffLines } from '../text/diff';
import { counted } from '../text/counted';
import { plainText, renderLine, renderParts } from './lines';
import { withMoves } from './moves';
import { quote } from './notation';
import { type Change, type Entry, essenceOf, textOf, titleOf } from './entries';
import { isControl, isField } from './tree';

const REMOVALS_LISTED = 4;
const PARTS_KEPT_WHOLE = 4;

/** Compared in full, since a change may lie past the point where a long value is shortened. */
function comparable(entry: Entry): string {
  const long = entry.line.parts.some(
    (part) => isControl(part) && (part.name.length > 80 || (part.value?.length ?? 0) > 150),
  );
  return long ? `${essenceOf(entry)} ${plainText(entry.line.parts)}` : essenceOf(entry);
}

/** Nothing when so much has moved that a diff would not help. */
export function changesBetween(before: Entry[], after: Entry[]): Change[] | undefined {
  const found = diffLines(before.map(comparable), after.map(comparable));
  if (!found) return undefined;
  const changes: Change[] = [];
  let shift = 0;
  for (const { kind, at } of found) {
    const [was, now] = [before[at], after[at + shift]];
    if (kind === '-' && was) changes.push({ entry: { ...was, sign: kind }, was, at: at + shift });
    else if (now) changes.push({ entry: { ...now, sign: kind }, was: kind === '~' ? was : undefined, at: at + shift });
    shift += kind === '+' ? 1 : kind === '-' ? -1 : 0;
  }
  return pairInPlace(withMoves(changes, after));
}

/** New text in the same element is one change, however little of the old is left. */
function pairInPlace(changes: Change[]): Change[] {
  const removed = new Map(
    changes.flatMap(({ entry, was }) =>
      entry.sign === '-' && was?.line.parts.every((part) => !isControl(part)) ? [[entry.key, was]] : [],
    ),
  );
  const paired = new Set<Entry | undefined>();
  const merged = changes.map((change): Change => {
    const was = change.entry.sign === '+' ? removed.get(change.entry.key) : undefined;
    if (!was) return change;
    paired.add(was);
    return { ...change, entry: { ...change.entry, sign: '~' }, was };
  });
  return merged.filter(({ entry, was }) => entry.sign !== '-' || !paired.has(was));
}

/** The line without its numbers, which is what stays of a clock or a price as it ticks. */
export function shapeOf(entry: Entry): string {
  return plainText(entry.line.parts).replace(/[-+−]?\d+/g, '0');
}

/** A change to the text alone, outside alerts and fields: all that a clock or a ticker can make. */
export function mayBeTicker({ entry, was, moved }: Change): boolean {
  const states = ({ line }: Entry) =>
    line.parts
      .filter(isControl)
      .map(({ role, flags, value }) => [role, flags, isField(role) && value])
      .join();
  return entry.sign === '~' && !moved && entry.line.kind !== 'alert' && !!was && states(was) === states(entry);
}

/** What went is told briefly and without refs; of a long line, only the stretch that changed is kept. */
export function condense(changes: Change[]): Entry[] {
  const entries: Entry[] = [];
  for (let index = 0; index < changes.length; ) {
    let end = index;
    while (changes[end]?.entry.sign === '-') end++;
    const change = changes[index];
    if (end > index) entries.push(...removals(changes.slice(index, end).map(({ entry }) => entry)));
    else if (change) entries.push(...located(change, changes[index - 1]));
    index = Math.max(end, index + 1);
  }
  return entries;
}

function removals(gone: Entry[]): Entry[] {
  const listed = gone.length > REMOVALS_LISTED || gone[0]?.opens ? gone.slice(0, 1) : gone;
  return listed.map((entry) => {
    const [first] = entry.line.parts;
    const named =
      entry.opens && first && isControl(first) && !first.name && gone[1]
        ? plainText(gone[1].line.parts)
        : plainText(entry.line.parts);
    const role =
      entry.line.parts.length === 1 && first && isControl(first)
        ? `${first.role}: `
        : entry.line.kind === 'alert'
          ? 'alert: '
          : '';
    const more = listed.length < gone.length ? ` (and ${counted(gone.length - 1, 'more line')})` : '';
    const brief = `${role}${quote(named, 80)}${more}`;
    return {
      ...entry,
      opens: false,
      repeat: undefined,
      brief,
      line: { ...entry.line, kind: undefined, number: undefined, parts: [brief] },
    };
  });
}

/** The line with where it is, unless the change before it has said so. A card that moved is told by its first line. */
function located(change: Change, previous: Change | undefined): Entry[] {
  const sameCard = !!change.entry.card && previous?.entry.card === change.entry.card;
  if (change.moved && previous?.moved === change.moved) return [];
  const entry = withoutOldOptions(narrowed(change), change.was);
  const title =
    !sameCard &&
    change.entry.sign === '~' &&
    !change.entry.line.parts.some((part) => isControl(part) && isField(part.role)) &&
    titleOf(entry);
  const place = change.moved ?? (title && `in "${quote(plainText(title.line.parts), 40)}"`);
  return [place ? { ...entry, brief: `${textOf({ ...entry, sign: undefined })} (${place})` } : entry];
}

/** A select's options were told when it was first shown. */
function withoutOldOptions(entry: Entry, was: Entry | undefined): Entry {
  const old = new Set(
    was?.line.parts.flatMap((part) => (isControl(part) && part.options ? [part.id + part.options.join()] : [])),
  );
  if (old.size === 0) return entry;
  const parts = entry.line.parts.map((part) =>
    isControl(part) && old.has(part.id + part.options?.join()) ? { ...part, options: undefined } : part,
  );
  return { ...entry, brief: undefined, line: { ...entry.line, parts } };
}

function narrowed({ entry, was }: Change): Entry {
  const { parts, kind } = entry.line;
  if (!was || parts.length <= PARTS_KEPT_WHOLE || kind === 'row') return entry;
  const old = new Set(was.line.parts.map((part) => renderParts([part], 'whole')));
  const isNew = parts.map((part) => !old.has(renderParts([part], 'whole')));
  const [first, last] = [isNew.indexOf(true), isNew.lastIndexOf(true)];
  if (first < 0 || parts.length < was.line.parts.length) return entry;
  const line = {
    ...entry.line,
    parts: [...(first > 0 ? ['…'] : []), ...parts.slice(first, last + 1), ...(last < parts.length - 1 ? ['…'] : [])],
  };
  return { ...entry, line, brief: renderLine(line, 'brief') };
}
