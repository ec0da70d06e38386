// Finds text or a pattern anywhere in a page, and shows each hit with enough around it to act on.
import { compilePattern, type Match, type Pattern } from '../text/pattern';
import { plainText, renderLine, wordsOf } from './lines';
import { quote, renderControl, shorten } from './notation';
import { phraseFinder } from './phrases';
import { type Entry, titleOf } from './entries';
import { type Control, isControl, isField, type Part } from './tree';

const ROLES = new Set(
  'link button tab option menuitem treeitem clickable draggable heading field frame dialog group menu listbox'.split(
    ' ',
  ),
);
const CONTEXT_LENGTH = 70;
const ROW_CONTEXT_LENGTH = 160;
const SHOWN_LENGTH = 90;
const MAX_HITS_IN_PROSE = 50;

export interface Hit {
  entry: Entry;
  /** The index of the part that matched, and where in it, if it is text. */
  part: number;
  match?: Match;
  /** What matched in a control but is not in its brackets: an option, or the far end of a long value. */
  unseen?: string[];
  /** The first line of its card, or the heading above it. */
  under?: Entry;
}

/** `date: 4 May` may be a role and a name, or the words on the page. */
export function findHits(entries: Entry[], query: string): Hit[] {
  const [, prefix = '', rest = ''] = /^([a-z]+):\s*(.*)$/is.exec(query.trim()) ?? [];
  const role = prefix.toLowerCase();
  const asRole = () => (ROLES.has(role) || isField(role) ? hitsOf(entries, role, rest) : []);
  const asText = () => hitsOf(entries, undefined, query.replace(/^text=/, ''));
  const [likelier, other] = role === prefix ? [asRole, asText] : [asText, asRole];
  const hits = likelier();
  return hits.length > 0 ? hits : other();
}

function hitsOf(entries: Entry[], role: string | undefined, text: string): Hit[] {
  const pattern = text === '' ? undefined : compilePattern(text);
  const phrasesIn = role ? undefined : phraseFinder(text);
  const hits: Hit[] = [];
  let heading: Entry | undefined;
  for (const entry of entries) {
    if (entry.line.kind === 'heading') heading = entry;
    const under = titleOf(entry) ?? heading;
    const own = hitsIn(entry, role, pattern);
    const found = phrasesIn && own.length === 0 && entry.line.parts.length > 1 ? phrasesIn([entry]) : own;
    for (const hit of found) hits.push(under === entry ? hit : { ...hit, under });
  }
  if (phrasesIn && hits.length === 0) hits.push(...phrasesIn(entries));
  return [...hits.filter(({ entry }) => !entry.behind), ...hits.filter(({ entry }) => entry.behind)];
}

function hasRole({ role }: Control, wanted: string): boolean {
  const alike = (wanted === 'textbox' && role === 'searchbox') || (wanted === 'combobox' && role === 'select');
  return alike || role.startsWith(wanted) || (wanted === 'field' && isField(role));
}

function hitsIn(entry: Entry, role: string | undefined, pattern: Pattern | undefined): Hit[] {
  const { parts, kind } = entry.line;
  if (role === 'heading')
    return kind === 'heading' && (!pattern || pattern.find(plainText(parts))) ? [{ entry, part: 0 }] : [];
  const hits: Hit[] = [];
  for (const [index, part] of parts.entries()) {
    if (!isControl(part)) {
      if (role || !pattern || part.trim() === '') continue;
      let match = pattern.find(part);
      for (let count = 0; match?.length && count < MAX_HITS_IN_PROSE; count++) {
        hits.push({ entry, part: index, match });
        const from: number = match.index + match.length + CONTEXT_LENGTH;
        match = from < part.length ? pattern.find(part, from) : undefined;
      }
    } else if (!role || hasRole(part, role)) {
      const found = pattern && (pattern.find(part.name) ?? (part.value ? pattern.find(wordsOf(part)) : undefined));
      const unseen = found
        ? found.index > SHOWN_LENGTH
          ? [clip(wordsOf(part), found.index - 20, found.index + 20)]
          : []
        : (part.options?.filter((option) => pattern?.find(option)) ?? []);
      if (!pattern || found || unseen.length > 0) hits.push({ entry, part: index, unseen });
    }
  }
  return hits;
}

/** One line for each hit. A short line that holds several is shown once. `all` tells which controls have their own turn. */
export function renderHits(hits: Hit[], all: Hit[]): string[] {
  const lines = hits.map((hit) => {
    const { line, behind } = hit.entry;
    const others = all.filter((other) => other.entry === hit.entry && !other.match && other !== hit);
    const reach = line.kind === 'row' ? ROW_CONTEXT_LENGTH : hit.match ? CONTEXT_LENGTH : CONTEXT_LENGTH / 2;
    const parts = excerpt(line.parts, hit, reach, new Set(others.map(({ part }) => part)));
    const text = renderLine({ ...line, level: line.kind === 'item' ? 1 : line.level, parts }, 'brief');
    return `${text}${placeOf(hit, all.length > 1)}${behind ? ' (behind the dialog)' : ''}`;
  });
  return lines.filter((line, index) => line !== lines[index - 1] || hits[index]?.entry !== hits[index - 1]?.entry);
}

/** Which card a hit is in, with that card's link if the hit has no ref of its own; or the heading over a bare one. */
function placeOf({ entry, under }: Hit, among: boolean): string {
  if (!under) return '';
  const { parts } = entry.line;
  const inCard = under === titleOf(entry);
  const link = inCard && !parts.some(isControl) && under.line.parts.find(isControl);
  if (link) return ` (in ${renderControl(link, 'brief')})`;
  const bare = among && parts.length === 1 && plainText(parts).length < 40;
  return inCard || bare ? ` (${inCard ? 'in' : 'under'} "${quote(plainText(under.line.parts), 50)}")` : '';
}

/** What a hit on a control adds to it: where a link leads, or what matched. */
function remarks({ href }: Control, unseen: string[] = []): string[] {
  if (href) return [`→ ${shorten(href, 200)}`];
  return unseen.length > 0
    ? [
        `has ${unseen
          .slice(0, 5)
          .map((text) => `"${shorten(text, 80)}"`)
          .join(', ')}`,
      ]
    : [];
}

function excerpt(parts: Part[], { part: at, match, unseen }: Hit, reach: number, barriers: Set<number>): Part[] {
  const own = parts[at] ?? '';
  const [start, end] =
    match && !isControl(own) ? [match.index, match.index + Math.min(match.length, 200)] : [0, Infinity];
  const middle = isControl(own) ? [own, ...remarks(own, unseen)] : [clip(own, start - reach, end + reach)];
  const side = (step: 1 | -1, room: number): Part[] => {
    const found: Part[] = [];
    for (let index = at + step, left = room; left > 0 && !barriers.has(index); index += step) {
      const part = parts[index];
      if (part === undefined) break;
      found.push(isControl(part) ? part : step > 0 ? clip(part, 0, left) : clip(part, part.length - left, part.length));
      left -= isControl(part) ? part.name.length + 10 : part.length;
    }
    return step > 0 ? found : found.reverse();
  };
  // Below zero when the match runs on into the next parts.
  const after = isControl(own) ? -Math.min(match?.length ?? 0, 200) : own.length - end;
  return [...side(-1, reach - start), ...middle, ...side(1, reach - after)];
}

/** A piece of text, widened by a little to whole words. */
function clip(text: string, from: number, to: number): string {
  const start = from <= 12 ? 0 : from - (/\S{0,12}$/.exec(text.slice(from - 12, from))?.[0].length ?? 0);
  const end = to + (/^\S{0,12}/.exec(text.slice(to, to + 12))?.[0].length ?? 0);
  const piece = text.slice(start, end).replace(/^[\uDC00-\uDFFF]|[\uD800-\uDBFF]$/g, '');
  return `${start > 0 ? '…' : ''}${piece}${end < text.length ? '…' : ''}`;
}
