// The order in which the lines of a page get a place in a summary.
import { foldText } from '../text/fold';
import { plainText } from './lines';
import { type Entry, isWithin, titleOf } from './entries';
import { type Control, isControl, isField, isToggle } from './tree';

export interface Tier {
  /** Indexes of entries, in the order in which they are taken. */
  members: number[];
  /** The share of the budget that this tier may use. */
  share: number;
  /** The share of the budget past which nothing of this tier is added. */
  upTo: number;
}

const TIERS = {
  urgent: [0.6, 1],
  title: [0.1, 1],
  focus: [0.5, 1],
  form: [1, 1],
  fields: [0.5, 1],
  viewport: [0.6, 1],
  navigation: [0.2, 1],
  listing: [0.35, 0.85],
  outline: [0.15, 1],
  content: [1, 1],
  repeats: [1, 0.8],
  rest: [1, 0.5],
} as const;
type TierName = keyof typeof TIERS;

const ROWS_KEPT = 3;
const LISTING_SHARE = 0.3;
const PAGING_LINES = 10;
const DIALOG_LINES = 16;
/** A field with this many namesakes is a column of a table, and this many boxes in a row are a list of filters. */
const MAX_NAMESAKES = 4;
const MAX_CHOICES = 8;

export function isChrome(entry: Entry): boolean {
  return isWithin(entry, 'nav', 'header', 'footer', 'aside') && !isWithin(entry, 'dialog');
}

export function rank(entries: Entry[], focus = ''): Tier[] {
  const members = new Map<string, number[]>(Object.keys(TIERS).map((name) => [name, []]));
  const tierOf = classifier(entries);
  for (const [index, entry] of entries.entries()) {
    const tier = tierOf(entry, entries[index - 1]);
    members.get(tier)?.push(index);
    // What a tier has no room for waits its turn with the rest of its kind, so that stretches stay unbroken.
    if (tier === 'viewport' || tier === 'outline') members.get(isDeep(entry) ? 'repeats' : 'content')?.push(index);
    if (tier === 'navigation') members.get('rest')?.push(index);
  }
  members.set('listing', mainListing(entries));
  members.set('focus', focusMatches(entries, focus));
  return Object.entries(TIERS).map(([name, [share, upTo]]) => ({ members: members.get(name) ?? [], share, upTo }));
}

/** The rows of the table or list that the page is there for: an early one that is much of its content. */
function mainListing(entries: Entry[]): number[] {
  const rows = new Map<unknown, number[]>();
  let content = 0;
  for (const [index, entry] of entries.entries()) {
    if (isChrome(entry)) continue;
    content++;
    if (entry.repeat && !rows.get(entry.repeat.of)?.push(index)) rows.set(entry.repeat.of, [index]);
  }
  const isMain = (indexes: number[]) =>
    indexes.length >= content * LISTING_SHARE && (indexes[0] ?? 0) < entries.length / 3;
  const listing = [...rows.values()].find(isMain) ?? [];
  // Its paging comes right after it, and is the likely next step.
  const end = (listing.at(-1) ?? entries.length) + 1;
  const paging = entries
    .slice(end, end + PAGING_LINES)
    .flatMap((entry, offset) => (isWithin(entry, 'footer', 'aside') || !isPaging(entry) ? [] : [end + offset]));
  return [...paging, ...listing];
}

function isPaging(entry: Entry): boolean {
  const controls = controlsOf(entry);
  return controls.length > 0 && controls.every(({ name }) => name.length <= 24);
}

function controlsOf(entry: Entry | undefined): Control[] {
  return entry?.line.parts.filter(isControl) ?? [];
}

const isDeep = ({ repeat }: Entry) => (repeat?.nth ?? 0) > ROWS_KEPT;
const isInvalid = ({ flags }: Control) => !!flags?.includes('invalid');

/** An alert, an invalid field, or the opening of a dialog: what even a quiet reply shows. */
export function isMessage(entry: Entry): boolean {
  if (entry.sign === '-' || entry.behind) return false;
  return (
    entry.line.kind === 'alert' || controlsOf(entry).some((control) => isInvalid(control) || control.role === 'dialog')
  );
}

/** Gives a function that must see the entries in order. */
function classifier(entries: Entry[]): (entry: Entry, previous: Entry | undefined) => TierName {
  const hasMain = entries.some((entry) => isWithin(entry, 'main'));
  const counts = new Map<unknown, number>();
  const tick = (key: unknown) => {
    counts.set(key, (counts.get(key) ?? 0) + 1);
    return counts.get(key) ?? 0;
  };
  let choices = 0;
  return (entry, previous) => {
    const { line, repeat, inView, path } = entry;
    const controls = controlsOf(entry);
    const dialog = path.findLast(({ role }) => role === 'dialog' || role === 'menu' || role === 'listbox');
    const deep = isDeep(entry);
    if (line.kind === 'alert' || controls.some(isInvalid)) return 'urgent';
    if (controls.length === 0 && line.kind !== 'heading' && controlsOf(previous).some(isInvalid)) return 'urgent';
    if (dialog?.role === 'dialog' && inView && (tick(dialog) <= DIALOG_LINES || (!deep && controls.length > 0)))
      return 'urgent';
    if (entry.opens && path.length === 1) return 'urgent';
    const chrome = isChrome(entry) || (hasMain && !dialog && !isWithin(entry, 'main'));
    if (line.kind === 'heading' && line.level === 1 && !deep) return 'title';
    const inForm = isWithin(entry, 'form', 'dialog');
    const field = controls.find(({ role }) => isField(role));
    if (field) {
      choices = isToggle(field.role) ? choices + 1 : 0;
      const repeated = tick(`${field.role} ${field.name.replace(/\d+/g, '')}`) > MAX_NAMESAKES;
      const listed = deep && (choices > MAX_CHOICES || (repeat?.nth ?? 0) > 60);
      if (!(deep && repeated) && !listed) return inForm && !isWithin(entry, 'footer', 'aside') ? 'form' : 'fields';
    } else if (inForm && !deep && controls.some(({ role }) => role === 'button')) return 'fields';
    if (controls.length > 0 && controls.every(({ flags }) => flags?.includes('hidden'))) return 'rest';
    if (chrome) return inView && (repeat?.nth ?? 0) <= 12 ? 'navigation' : 'rest';
    if (inView) return 'viewport';
    if (deep) return 'repeats';
    return line.kind === 'heading' && (line.level ?? 1) <= 2 ? 'outline' : 'content';
  };
}

/** Lines with the rarer words of `focus` first, each with the line after it. */
function focusMatches(entries: Entry[], focus: string): number[] {
  const words = [...new Set(foldText(focus).split(/[^\p{L}\p{N}\p{M}]+/u))].filter(
    (word) => word.length > 1 || /\P{ASCII}/u.test(word),
  );
  if (words.length === 0) return [];
  const texts = entries.map(({ line }) => foldText(plainText(line.parts)));
  const scores = new Map<number, number>();
  for (const word of words) {
    const found = texts.flatMap((text, index) => (text.includes(word) ? [index] : []));
    const weight = Math.log(1 + texts.length / found.length);
    for (const index of found)
      scores.set(index, (scores.get(index) ?? 0) + weight * (entries[index]?.line.kind === 'heading' ? 1.5 : 1));
  }
  const best = [...scores].sort(([, a], [, b]) => b - a).slice(0, 200);
  return best.flatMap(([index]) => {
    const following = entries[index]?.line.kind === 'heading' ? 3 : entries[index]?.line.kind === 'row' ? 0 : 1;
    const title = entries[index] && titleOf(entries[index]);
    const lines = Array.from({ length: 1 + following }, (_, offset) => index + offset).filter(
      (at) => at < entries.length,
    );
    return title ? [entries.lastIndexOf(title, index), ...lines] : lines;
  });
}
