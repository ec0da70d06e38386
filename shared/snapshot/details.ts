// The levels of detail that need no ranking.
import { behindFold, counted, LANDMARKS, regionFold } from './folds';
import { plainText, renderLine } from './lines';
import { quote } from './notation';
import { isChrome } from './rank';
import { type Entry, textOf } from './sheet';
import { isControl, type Region } from './tree';

const MAX_LANDMARKS = 7;
const MAX_HEADINGS = 6;

/** Each entry's text, made only when a page of the reply reaches it. */
export function* linesOf(entries: Entry[], length: 'brief' | 'whole'): Generator<string> {
  for (const entry of entries)
    if (!entry.behind || entry.sign) yield length === 'brief' ? textOf(entry) : renderLine(entry.line, length);
  yield* behindFold(entries.filter(({ behind, sign }) => behind && !sign));
}

export function controlsOnly(entries: Entry[]): Entry[] {
  return entries.flatMap((entry) => {
    if (entry.line.kind === 'heading') return [entry];
    const parts = entry.line.parts.filter(isControl);
    return parts.length > 0 ? [{ ...entry, brief: undefined, line: { ...entry.line, parts, kind: undefined } }] : [];
  });
}

/** Landmarks with their counts, and the top headings, in reading order. */
export function outline(all: Entry[]): string[] {
  const entries = all.filter(({ behind }) => !behind);
  const root = entries[0]?.path[0];
  if (!root) return behindFold(all);
  const members = new Map<Region, Entry[]>([[root, entries]]);
  for (const entry of entries) {
    const landmarks = entry.path.filter(({ role }) => LANDMARKS.has(role));
    const inner = landmarks.findLast(({ role }) => role === 'form' || role === 'dialog' || role === 'main');
    for (const region of new Set([...landmarks.slice(0, 1), ...(inner ? [inner] : [])])) {
      if (!members.get(region)?.push(entry)) members.set(region, [entry]);
    }
  }
  const weight = (region: Region) =>
    region.role === 'dialog' || region.role === 'main' ? Infinity : (members.get(region)?.length ?? 0);
  const kept = [...members.keys()].sort((a, b) => weight(b) - weight(a) || 0).slice(0, MAX_LANDMARKS);
  const headings = entries.filter(({ line }) => line.kind === 'heading');
  const depth = (entry: Entry) => (entry.line.level ?? 1) + (isChrome(entry) ? 6 : 0);
  const top = headings.toSorted((a, b) => depth(a) - depth(b)).slice(0, MAX_HEADINGS);
  const firsts = new Set([...top, ...kept.map((region) => members.get(region)?.[0])]);
  const lines = entries
    .filter((entry) => firsts.has(entry))
    .flatMap((entry) => [
      ...kept.flatMap((region) =>
        members.get(region)?.[0] === entry ? [regionFold(region, members.get(region) ?? [])] : [],
      ),
      ...(top.includes(entry)
        ? [`${'#'.repeat(entry.line.level ?? 1)} ${quote(plainText(entry.line.parts), 60)}`]
        : []),
    ]);
  const unlisted = [
    [members.size - kept.length, 'more landmark'],
    [headings.length - top.length, 'more heading'],
  ] as const;
  const rest = unlisted.filter(([count]) => count > 0).map(([count, noun]) => counted(count, noun));
  return [
    ...lines,
    ...(rest.length > 0 ? [`(${rest.join(', ')})`] : []),
    ...behindFold(all.filter(({ behind }) => behind)),
  ];
}
