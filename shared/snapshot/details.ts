// The levels of detail that need no ranking.
import { estimateTokens } from '../text/tokens';
import { CELL_BREAK } from './cells';
import { counted } from '../text/counted';
import { behindFold, LANDMARKS, regionFold } from './folds';
import { plainText, renderLine } from './lines';
import { quote, shorten } from './notation';
import { isChrome } from './rank';
import { type Entry, textOf } from './entries';
import { isControl, type Region } from './tree';

const MAX_LANDMARKS = 7;
const MAX_HEADINGS = 6;

/** Each entry's text, made only when a page reaches it. Given a page's `room`, long names and values stay whole if they fit. */
export function* linesOf(entries: Entry[], room?: number): Generator<string> {
  for (const entry of entries) {
    if (entry.behind && !entry.sign) continue;
    const whole = room === undefined ? '' : renderLine(entry.line, 'whole');
    yield room && (whole.length < room / 4 || estimateTokens(whole) < room * 0.7) ? whole : textOf(entry);
  }
  yield* behindFold(entries.filter(({ behind, sign }) => behind && !sign));
}

/** Controls and headings. One whose name is repeated keeps the first words of its row, to tell it from the others. */
export function controlsOnly(entries: Entry[]): Entry[] {
  const names = new Map<string, number>();
  for (const { line } of entries)
    for (const part of line.parts) if (isControl(part)) names.set(part.name, (names.get(part.name) ?? 0) + 1);
  return entries.flatMap((entry) => {
    if (entry.line.kind === 'heading') return [entry];
    const controls = entry.line.parts.filter(isControl);
    if (controls.length === 0) return [];
    const [first] =
      entry.card?.title?.line.kind === 'heading'
        ? []
        : (entry.card?.title?.line.parts.filter((part) => part !== CELL_BREAK) ?? []);
    const alike = first && !isControl(first) && controls.every(({ name }) => (names.get(name) ?? 0) > 1);
    const parts = alike ? [shorten(first, 40), ...controls] : controls;
    return [{ ...entry, brief: undefined, line: { ...entry.line, parts, kind: undefined } }];
  });
}

/** Landmarks with their counts, and the top headings, in reading order. */
export function outline(all: Entry[]): string[] {
  const entries = all.filter(({ behind }) => !behind);
  const root = entries[0]?.path[0];
  if (!root) return behindFold(all);
  const members = new Map<Region, Entry[]>(entries.length === all.length ? [[root, entries]] : []);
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
  const headings = entries.filter(
    ({ line }, index) => line.kind === 'heading' && line.anchor !== entries[index - 1]?.line.anchor,
  );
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
