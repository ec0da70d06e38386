// Turns cards into rows. The parts of all cards are merged into one tree, and each place in that tree is a column.
// A card's parts are lined up with the tree level by level, so a part that one card lacks shifts nothing.
import type { CardPart, ListCell, ListColumn } from '../protocol/collect';

interface TreeNode {
  key: string;
  /** The first part that was met here. */
  part: CardPart;
  /** The kinds of text that parts here have begun with. */
  looks: Set<string>;
  children: TreeNode[];
  hasText: boolean;
  hasUrl: boolean;
}

/** The work of lining up grows with the square of this. Further parts of a card are joined to the last. */
const MAX_CHILDREN = 40;
const MAX_NODES = 600;
const TELLING_WORD =
  /^(?:title|name|price|amount|total|cost|date|time|author|user|sender|subject|status|state|rating|score|badge|tags?|labels?|category|brand|company|location|address|city|email|phone|description|summary|excerpt|body|message|comments?|count|stock|salary|sku|id)$/;

function firstLeaf(part: CardPart): CardPart {
  const [first] = part.children ?? [];
  return first ? firstLeaf(first) : part;
}

function labelOf(part: CardPart): string | undefined {
  const [only, other] = part.children ?? [];
  return part.label ?? (only && !other ? labelOf(only) : undefined);
}

/** Tells a price from a date from a name, where the markup does not. */
function lookOf(part: CardPart): string {
  const { text } = firstLeaf(part);
  if (text === undefined) return 'picture';
  if (/\p{Sc}/u.test(text) && text.length < 24) return 'money';
  if (/^\S+@\S+$/.test(text)) return 'email';
  if (/^\P{L}+$/u.test(text)) return text.replace(/[\d,]+/g, '0');
  return /^\d/.test(text) ? `0 ${/\p{L}{1,3}/u.exec(text)?.[0]}` : text.length > 80 ? 'prose' : 'words';
}

function wordsOf(names: string[]): string[] {
  return names
    .flatMap((name) =>
      name
        .replace(/([a-z])([A-Z])/g, '$1 $2')
        .toLowerCase()
        .split(/[^a-z]+/),
    )
    .filter(Boolean);
}

function overlap(ones: string[], others: string[]): number {
  const all = new Set([...ones, ...others]);
  return all.size === 0 ? 0 : [...new Set(ones)].filter((one) => others.includes(one)).length / all.size;
}

/** How surely a part belongs at a node. Zero rules it out. */
function likeness(part: CardPart, node: TreeNode): number {
  const known = node.part;
  const [label, knownLabel] = [labelOf(part), labelOf(known)];
  if (part.label !== known.label || (label && knownLabel && label !== knownLabel)) return 0;
  const bare = (name: string | undefined) => name?.replace(/\d+/g, '');
  if (part.name && known.name && bare(part.name) !== bare(known.name)) return 0;
  const classes = overlap(part.classes, known.classes);
  const looksSame = node.looks.has(lookOf(part));
  // A title is a link on one card and plain on the next.
  if (part.tag !== known.tag && classes < 1) return 0;
  if (part.classes.length > 0 && known.classes.length > 0 && classes === 0) {
    const [words, knownWords] = [wordsOf(part.classes), wordsOf(known.classes)];
    const isOtherThing = [words, knownWords].some((own) =>
      own.some((word) => TELLING_WORD.test(word) && !(words.includes(word) && knownWords.includes(word))),
    );
    if (!looksSame || isOtherThing || overlap(words, knownWords) === 0) return 0;
  }
  const isSameKind = part.children?.[0]?.tag === known.children?.[0]?.tag;
  const isBothPlain = part.classes.length + known.classes.length === 0;
  return (
    1 + 4 * classes + (looksSame ? 2 : 0) + (isSameKind ? 1 : 0) + (label && knownLabel ? 3 : 0) + (isBothPlain ? 1 : 0)
  );
}

/** For each part, the node that it belongs at, such that both keep their order and are as alike as can be. */
function lineUp(parts: CardPart[], nodes: TreeNode[]): (TreeNode | undefined)[] {
  const width = nodes.length + 1;
  const scores = parts.map((part) => nodes.map((node) => likeness(part, node)));
  const best = new Float64Array((parts.length + 1) * width);
  const from = (i: number, j: number) => best[i * width + j] ?? 0;
  const paired = (i: number, j: number) => (scores[i]?.[j] ? (scores[i]?.[j] ?? 0) + from(i + 1, j + 1) : -1);
  for (let i = parts.length - 1; i >= 0; i--)
    for (let j = nodes.length - 1; j >= 0; j--)
      best[i * width + j] = Math.max(paired(i, j), from(i + 1, j), from(i, j + 1));
  const matches = Array<TreeNode | undefined>(parts.length).fill(undefined);
  for (let i = 0, j = 0; i < parts.length && j < nodes.length; ) {
    if (paired(i, j) === from(i, j)) matches[i++] = nodes[j++];
    else if (from(i, j + 1) === from(i, j)) j++;
    else i++;
  }
  // Cards may differ in the order of their parts, and that of two parts that no card had together was a guess.
  for (const [i, part] of parts.entries()) {
    const name = nameInMarkup(part);
    if (!matches[i] && name)
      matches[i] = nodes.find(
        (node, j) => scores[i]?.[j] && nameInMarkup(node.part) === name && !matches.includes(node),
      );
  }
  return matches;
}

function nameInMarkup(part: CardPart): string {
  return `${labelOf(part) ?? ''}${part.name ?? ''}${part.classes.join(' ')}`;
}

function textOf(part: CardPart): string {
  return part.text ?? (part.children ?? []).map(textOf).filter(Boolean).join(' ');
}

function sizeOf(part: CardPart): number {
  return (part.children ?? []).reduce((sum, child) => sum + sizeOf(child), 1);
}

function nameOf(path: TreeNode[]): string {
  // A wrapper names a part only if that is all it holds.
  const start = path.findLastIndex((node, at) => at < path.length - 1 && node.children.length > 1) + 1;
  const parts = path
    .slice(Math.max(start, 1))
    .map(({ part }) => part)
    .reverse();
  const capital = (words: string) => words.charAt(0).toUpperCase() + words.slice(1);
  const label = path.findLast(({ part }) => part.label)?.part.label;
  const given = parts.find(({ name }) => name)?.name;
  const telling = parts
    .map(({ classes }) => wordsOf(classes).findLast((word) => TELLING_WORD.test(word)))
    .find(Boolean);
  const has = (tag: RegExp) => parts.some((part) => tag.test(part.tag));
  if (label) return label;
  if (has(/^img$/) && !path.at(-1)?.hasText) return 'Image';
  if (given && wordsOf([given]).length > 0) return capital(wordsOf([given]).join(' '));
  if (has(/^h\d$/)) return 'Title';
  if (telling) return capital(telling);
  if (has(/time/)) return 'Date';
  const looks = path.at(-1)?.looks;
  return looks?.has('money') ? 'Price' : looks?.has('email') ? 'Email' : has(/^a$/) ? 'Link' : 'Text';
}

export class CardColumns {
  #root: TreeNode | undefined;
  #count = 0;
  readonly #names = new Map<string, string>();

  /** Gives all columns so far. The key and the name of a column never change. */
  add(cards: CardPart[]): { columns: ListColumn[]; rows: ListCell[][] } {
    const rows = new Map<CardPart, ListCell[]>();
    // The fullest cards come first, since they show which parts are different things.
    for (const card of cards.toSorted((a, b) => sizeOf(b) - sizeOf(a))) {
      const cells = new Map<string, ListCell>();
      this.#root ??= this.#newNode(card);
      this.#place(card, this.#root, cells);
      rows.set(card, [...cells.values()]);
    }
    return { columns: this.#root ? this.#columns([this.#root]) : [], rows: cards.map((card) => rows.get(card) ?? []) };
  }

  #newNode(part: CardPart): TreeNode {
    return { key: String(this.#count++), part, looks: new Set(), children: [], hasText: false, hasUrl: false };
  }

  #place(part: CardPart, node: TreeNode, cells: Map<string, ListCell>): void {
    if (node.looks.size < 12) node.looks.add(lookOf(part));
    const { children = [] } = part;
    const matches = lineUp(children.slice(0, MAX_CHILDREN), node.children);
    const before = cells.size;
    let next = 0;
    let rest = part.text ?? '';
    for (const [index, child] of children.entries()) {
      let match = matches[index];
      if (!match && (this.#count >= MAX_NODES || index >= MAX_CHILDREN)) {
        rest = `${rest} ${textOf(child)}`.trim();
        continue;
      }
      if (!match) node.children.splice(next, 0, (match = this.#newNode(child)));
      next = node.children.indexOf(match) + 1;
      this.#place(child, match, cells);
    }
    if (rest) cells.set(node.key, { key: node.key, text: rest });
    node.hasText ||= rest !== '';
    if (!part.url) return;
    // An address goes with the first text of its link.
    const linked = [...cells.values()].slice(before).find((cell) => cell.text && !cell.url);
    if (linked) linked.url = part.url;
    else cells.set(node.key, { key: node.key, text: '', url: part.url });
    node.hasUrl ||= !linked;
  }

  #columns(path: TreeNode[]): ListColumn[] {
    const node = path.at(-1);
    if (!node) return [];
    const inner = () => node.children.flatMap((child) => this.#columns([...path, child]));
    if (!node.hasText && !node.hasUrl) return inner();
    const name = this.#names.get(node.key) ?? nameOf(path);
    this.#names.set(node.key, name);
    return [{ key: node.key, name }, ...inner()];
  }
}
