// What differs between two captures of a page, as entries with a sign, ready to be ranked and folded like any others.
import { counted } from '../text/counted';
import { diffLines } from '../text/diff';
import { type Change, type Entry, essenceOf, lengthOf, textOf, titleOf } from './entries';
import { plainText, renderLine, renderParts } from './lines';
import { replaceMarks } from './marks';
import { withMoves } from './moves';
import { quote } from './notation';
import { isControl, isField } from './tree';
import { unseenChanges } from './unseen-changes';

const REMOVALS_LISTED = 4;
const PARTS_KEPT_WHOLE = 4;

/** Compared in full, since a change may lie in its formatting, or past the point where a long value is shortened. */
function comparable(entry: Entry): string {
  const { parts, formatting } = entry.line;
  const long = parts.some((part) => isControl(part) && (part.name.length > 80 || (part.value?.length ?? 0) > 150));
  // The formats go in as one number, so that they do not decide whether two lines are alike.
  const formats = formatting ? ` ${checksum(formatting.join())}` : '';
  return `${essenceOf(entry)}${long ? ` ${plainText(parts)}` : ''}${formats}`;
}

function checksum(text: string): number {
  let sum = 0;
  for (let index = 0; index < text.length; index++) sum = (Math.imul(sum, 31) + text.charCodeAt(index)) >>> 0;
  return sum;
}

/** Nothing when so much has moved that a diff would not help. */
export function changesBetween(before: Entry[], after: Entry[]): Change[] | undefined {
  const changes = before === after ? [] : compare(before, after, comparable);
  return changes && pairInPlace(withMoves(changes, after));
}

/** Between two loads of a page, in which no element is the same. */
export function changesAcrossLoads(before: Entry[], after: Entry[]): Change[] | undefined {
  return compare(before, after, (entry) => replaceMarks(comparable(entry), () => ''));
}

function compare(before: Entry[], after: Entry[], textFor: (entry: Entry) => string): Change[] | undefined {
  const [oldIndexes, newIndexes] = worthComparing(before, after);
  const texts = (entries: Entry[], indexes: number[]) => indexes.map((index) => textFor(entries[index] as Entry));
  const found = diffLines(texts(before, oldIndexes), texts(after, newIndexes));
  if (!found) return undefined;
  const changes: Change[] = [];
  let shift = 0;
  for (const { kind, at: position } of found) {
    const at = newIndexes[position + shift] ?? after.length;
    const [was, now] = [before[oldIndexes[position] ?? -1], after[at]];
    if (kind === '-' && was) changes.push({ entry: { ...was, sign: kind }, was, at });
    else if (now) changes.push({ entry: { ...now, sign: kind }, was: kind === '~' ? was : undefined, at });
    shift += kind === '+' ? 1 : kind === '-' ? -1 : 0;
  }
  return changes;
}

/** A line that did not change is the same object in both captures. Of each run of such lines, the first stands for all. */
function worthComparing(before: Entry[], after: Entry[]): [number[], number[]] {
  const [oldIndexes, newIndexes]: [number[], number[]] = [[], []];
  const [oldLines, newLines] = [new Set(before.map(({ line }) => line)), new Set(after.map(({ line }) => line))];
  let isInRun = false;
  for (let old = 0, now = 0; old < before.length || now < after.length; ) {
    const [was, line] = [before[old]?.line, after[now]?.line];
    if (was !== line) {
      const isAdded = line && (!was || (newLines.has(was) && !oldLines.has(line)));
      if (isAdded) newIndexes.push(now++);
      else {
        // If it has only moved, it counts as added where it is met again.
        oldLines.delete(was as Entry['line']);
        oldIndexes.push(old++);
      }
    } else if (isInRun) [old, now] = [old + 1, now + 1];
    else {
      oldIndexes.push(old++);
      newIndexes.push(now++);
    }
    isInRun = was === line;
  }
  return [oldIndexes, newIndexes];
}

/** Lines that a modal was keeping out of view. */
export function unveiled(before: Entry[], now: Entry[]): Entry[] {
  const veiled = new Set(before.filter(({ behind }) => behind).map(({ key }) => key));
  return veiled.size > 0 ? now.filter(({ key, behind }) => !behind && veiled.has(key)) : [];
}

export function isShorter(diff: Entry[], page: Entry[], { withBehind = false } = {}): boolean {
  const length = lengthOf(diff);
  let whole = 0;
  return page.some((entry) => (withBehind || !entry.behind) && (whole += lengthOf([entry])) > length);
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
  const remarks = [...(change.was ? unseenChanges(change.was.line, change.entry.line) : []), ...(place ? [place] : [])];
  if (remarks.length === 0) return [entry];
  return [{ ...entry, brief: `${textOf({ ...entry, sign: undefined })} (${remarks.join('; ')})` }];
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
