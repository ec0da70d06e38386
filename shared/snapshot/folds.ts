// What is left out of a view stays in it as a line that counts it, with a ref that opens it.
import { counted } from '../text/counted';
import { plainText } from './lines';
import { mark, type NodeId } from './marks';
import { quote } from './notation';
import type { Entry } from './entries';
import { isControl, isField, type Region } from './tree';

export const LANDMARKS = new Set(['nav', 'main', 'header', 'footer', 'aside', 'form', 'search', 'dialog', 'frame']);
const BEHIND = 'behind';
const TITLES_QUOTED = 3;
const MAX_FOLDS_IN_A_RUN = 4;

export interface Fold {
  text: string;
  /** The lines from which it takes words, besides counting them. */
  quoted: Entry[];
}

function tally(entries: Entry[]): string {
  const counts = { line: 0, link: 0, field: 0, button: 0 };
  for (const { line } of entries) {
    if (!line.parts.every(isControl)) counts.line++;
    for (const part of line.parts) {
      if (isControl(part) && !part.region)
        counts[part.role === 'link' ? 'link' : isField(part.role) ? 'field' : 'button']++;
    }
  }
  const found = Object.entries(counts).filter(([, count]) => count > 0);
  return found.map(([noun, count]) => counted(count, noun)).join(', ') || counted(entries.length, 'line');
}

export function regionFold({ id, role, name }: Region, entries: Entry[], known?: Set<Entry>): string {
  const again = known && entries.every((entry) => known.has(entry)) ? ', as before' : '';
  return `[${mark(id)} ${role}: ${name ? `${quote(name, 40)}, ` : ''}${tally(entries)}${again}]`;
}

export function behindFold(entries: Entry[]): string[] {
  const root = entries[0]?.path[0];
  return root ? [`[${mark(`${root.id}:${BEHIND}`)} page: behind the dialog, ${tally(entries)}]`] : [];
}

/** The lines that stand for `entries[from..to)`: one for each landmark that is wholly in it, one for each stretch between. */
export function foldRun(entries: Entry[], from: number, to: number, known?: Set<Entry>): Fold[] {
  const outside = new Set([...(entries[from - 1]?.path ?? []), ...(entries[to]?.path ?? [])]);
  const groups: { landmark: Region | undefined; members: Entry[] }[] = [];
  let path: Region[] | undefined;
  for (const entry of entries.slice(from, to)) {
    if (entry.path !== path) {
      path = entry.path;
      const landmark = entry.sign
        ? undefined
        : path.find((region) => LANDMARKS.has(region.role) && !outside.has(region));
      if (groups.length === 0 || groups.at(-1)?.landmark !== landmark) groups.push({ landmark, members: [] });
    }
    groups.at(-1)?.members.push(entry);
  }
  if (groups.length > MAX_FOLDS_IN_A_RUN) return [stretchFold(entries.slice(from, to))];
  return groups.map(({ landmark, members }) =>
    landmark
      ? { text: regionFold(landmark, members, known), quoted: landmark.name ? members.slice(0, 1) : [] }
      : stretchFold(members),
  );
}

/** A stretch has no element of its own. Its id is that of the region around it, then the keys of its first and last line. */
function stretchFold(members: Entry[]): Fold {
  const [first, last] = [members[0], members.at(-1)];
  const home = first?.path.findLast((region) => last?.path.includes(region));
  if (!first || !last || !home) return { text: '', quoted: [] };
  const ref = mark(`${home.id}:${first.key}:${last.key}`);
  const sign =
    first.sign && members.every((member) => member.sign === first.sign) ? `${first.sign} ` : first.sign ? '~ ' : '';
  if (first.repeat && last.repeat?.of === first.repeat.of && last.repeat.nth > first.repeat.nth) {
    const count = new Set(members.map(({ repeat }) => repeat?.nth)).size;
    return {
      text: `${sign}[${ref} ${first.repeat.of.role === 'table' ? 'rows' : 'items'}: ${count} more]`,
      quoted: [],
    };
  }
  const headings = members.filter(({ line }) => line.kind === 'heading');
  const top = Math.min(...new Set(headings.map(({ line }) => line.level ?? 1)));
  const titled = headings.filter(({ line }) => line.level === top);
  const quoted = titled.slice(0, TITLES_QUOTED);
  const titles = [
    ...quoted.map(({ line }) => quote(plainText(line.parts), 32)),
    ...(titled.length > TITLES_QUOTED ? ['…'] : []),
  ];
  return {
    text: `${sign}[${ref} more: ${tally(members)}${titles.length > 0 ? `; ${titles.join(' · ')}` : ''}]`,
    quoted,
  };
}

/** The element to capture for a scope, and which of its lines the scope means. */
export function openFold(node: NodeId): { element: NodeId; isFold: boolean; pick: (entries: Entry[]) => Entry[] } {
  const fields = node.split(':');
  const [firstKey, lastKey] = fields.slice(4);
  const pick = (entries: Entry[]) => {
    if (!firstKey) return entries;
    if (firstKey === BEHIND) return entries.filter(({ behind }) => behind);
    // Where the page has changed since, more is shown rather than less.
    const start = Math.max(
      0,
      entries.findIndex(({ key }) => key === firstKey),
    );
    const end = entries.findIndex(({ key }) => key === lastKey);
    const table = entries[start]?.path.at(-1);
    const columns = entries
      .slice(0, start)
      .filter(({ line, path }) => line.kind === 'columns' && path.at(-1) === table);
    return [...columns.slice(0, 1), ...entries.slice(start, end < start ? undefined : end + 1)];
  };
  return { element: fields.slice(0, 4).join(':'), isFold: !!firstKey, pick };
}
