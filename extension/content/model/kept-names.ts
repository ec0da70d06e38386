// Names and texts as they were last read, in the form in which a target is compared with them. They only choose which
// elements are worth reading afresh: no match is ever made on their word alone.
import { squash } from '#shared/targets/fit';
import { isDeclaredControl } from '../dom/roles';
import { type ChangeLog, changeLog, keptWithLog } from './change-log';
import { checkSurroundings, drawnRoots, watchRoot } from './surroundings';

const HINTS = ['placeholder', 'aria-placeholder', 'title', 'aria-label'];

interface Kept {
  readAt: number;
  text: string;
  squashed?: string;
}

const keptOf = keptWithLog(() => ({
  names: new WeakMap<Node, Kept>(),
  texts: new WeakMap<Node, Kept>(),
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

  /** With its hints. `read` gives nothing for an element that has no name just now, which is then asked again the next time. */
  nameOf(element: Element, read: (element: Element) => string | undefined): string {
    return this.#recall(this.#kept.names, element, read, () => hintsOf(element).join(' '));
  }

  textOf(node: Node): string {
    return this.#recall(this.#kept.texts, node, ({ textContent }) => textContent ?? '');
  }

  #recall<Key extends Node>(
    store: WeakMap<Node, Kept>,
    node: Key,
    read: (node: Key) => string | undefined,
    more = () => '',
  ): string {
    let kept = store.get(node);
    if (!kept || this.#log.hasChanged(node, kept.readAt)) {
      const text = read(node);
      if (text === undefined) return '';
      store.set(node, (kept = { readAt: this.#readAt, text }));
    }
    if (kept.squashed === undefined) Object.assign(kept, { squashed: squashWhole(`${kept.text} ${more()}`), text: '' });
    return kept.squashed ?? '';
  }
}

/** What else an element may be called by. */
export function hintsOf(element: Element): string[] {
  return HINTS.flatMap((name) => element.getAttribute(name) ?? []);
}

/** The full stop keeps a trailing `*` or `:` from being taken off. */
export function squashWhole(text: string): string {
  return squash(`${text}.`);
}
