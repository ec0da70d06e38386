// Names and texts as they were last read, in the form in which a target is compared with them. They only choose which
// elements are worth reading afresh: no match is ever made on their word alone.
import { squash } from '#shared/targets/fit';
import { isDeclaredControl } from '../dom/roles';
import { selectAll } from '../dom/select-all';
import { type ChangeLog, changeLog, keptWithLog } from './change-log';
import { checkSurroundings, drawnRoots, watchRoot } from './surroundings';

export const BREAK = '\n';
const HINTS = ['placeholder', 'aria-placeholder', 'title', 'aria-label'];

interface Kept {
  readAt: number;
  text: string;
  squashed?: string;
}

const keptOf = keptWithLog(() => ({
  names: new WeakMap<Node, Kept>(),
  texts: new WeakMap<Node, Kept>(),
  selections: new Map<string, { readAt: number; elements: Element[] }>(),
  /** Controls that no selector finds, since only a cursor or a listener makes them so. */
  undeclared: new Set<Element>(),
}));

/** For a capture to pass each control to, so that a lookup need not name it again. */
export function noteControl(log: ChangeLog, readAt: number): (element: Element, name: string) => void {
  const { names, undeclared } = keptOf(log);
  for (const element of undeclared) if (!element.isConnected) undeclared.delete(element);
  return (element, text) => {
    names.set(element, { readAt, text });
    if (!isDeclaredControl(element)) undeclared.add(element);
  };
}

/** Serves one lookup. */
export class KeptNames {
  readonly #log = changeLog();
  readonly #kept = keptOf(this.#log);
  readonly #readAt: number;

  constructor() {
    checkSurroundings(this.#log);
    this.#readAt = this.#log.beginReading();
  }

  /** A root that no capture has met yet is watched from now on, since its names are kept too. */
  get roots(): (Document | ShadowRoot)[] {
    const roots = drawnRoots();
    for (const root of roots) if (root instanceof ShadowRoot) watchRoot(this.#log, root);
    return roots;
  }

  get undeclaredControls(): Element[] {
    return [...this.#kept.undeclared].filter(({ isConnected }) => isConnected);
  }

  /** Its name and its hints, each between two `BREAK`s. `read` gives nothing for an element that is to be asked again. */
  namesOf(element: Element, read: (element: Element) => string | undefined): string {
    const kept = this.#recall(this.#kept.names, element, read);
    return kept ? (kept.squashed ??= ['', ...[kept.text, ...hintsOf(element)].map(squash), ''].join(BREAK)) : '';
  }

  textOf(node: Node): string {
    return this.#recall(this.#kept.texts, node, ({ textContent }) => squashWhole(textContent ?? ''))?.text ?? '';
  }

  /** For a selector that depends on the markup alone. */
  select(root: Document | ShadowRoot, selector: string): Element[] {
    const top = root instanceof ShadowRoot ? undefined : root.documentElement;
    const kept = top && this.#kept.selections.get(selector);
    if (kept && !this.#log.hasChanged(top, kept.readAt)) return kept.elements;
    const elements = selectAll(root, selector);
    if (top) this.#kept.selections.set(selector, { readAt: this.#readAt, elements });
    return elements;
  }

  #recall<Key extends Node>(
    store: WeakMap<Node, Kept>,
    node: Key,
    read: (node: Key) => string | undefined,
  ): Kept | undefined {
    const kept = store.get(node);
    if (kept && !this.#log.hasChanged(node, kept.readAt)) return kept;
    const text = read(node);
    return text === undefined ? undefined : store.set(node, { readAt: this.#readAt, text }).get(node);
  }
}

/** What else an element may be called by. */
export function hintsOf(element: Element): string[] {
  return element.hasAttributes() ? HINTS.flatMap((name) => element.getAttribute(name) ?? []) : [];
}

/** The full stop keeps a trailing `*` or `:` from being taken off. */
export function squashWhole(text: string): string {
  return squash(`${text}.`);
}
