// When each part of the page last changed, as far as the DOM tells. Times are ticks of a counter, not of a clock.
import { isOwnUi } from '../dom/own-ui';
import { flatParent, isElement, matchesCss, shadowRootOf } from '../dom/tree';

/** The observer lets go of a page that has not been read for this long, and all that was kept of it is dropped. */
const IDLE_MS = 300_000;
/** After these an element looks different, with no mutation to tell of it. */
const RESTYLING_EVENTS = ['transitionend', 'animationend', 'toggle'];
const OBSERVED = { subtree: true, childList: true, characterData: true, attributes: true, attributeOldValue: true };

export class ChangeLog {
  /** The document and the shadow roots that have been met. An observer does not see into a root by itself. */
  readonly roots = new Set<Document | ShadowRoot>();
  #now = 1;
  readonly #changed = new WeakMap<Node, number>();
  readonly #restyled = new WeakMap<Node, number>();
  readonly #observer = new MutationObserver((records) => this.#note(records));
  readonly #ending = new AbortController();

  /** The time of a reading that starts now. Every later change has a later time. */
  beginReading(): number {
    this.#note(this.#observer.takeRecords());
    for (const root of this.roots) if (!root.isConnected) this.roots.delete(root);
    return this.#now++;
  }

  /** Whether the node, or anything in it, has changed since `time`. */
  hasChanged(node: Node, time: number): boolean {
    return (this.#changed.get(node) ?? 0) > time;
  }

  /** When all that the node holds may last have changed its looks. */
  restyledAt(node: Node): number {
    return this.#restyled.get(node) ?? 0;
  }

  watch(root: Document | ShadowRoot): void {
    if (this.roots.has(root)) return;
    this.roots.add(root);
    this.#observer.observe(root, OBSERVED);
    for (const type of RESTYLING_EVENTS) this.restyleOn(type, root);
  }

  restyleOn(type: string, target: EventTarget): void {
    target.addEventListener(type, this.#restyleTarget, { capture: true, signal: this.#ending.signal });
  }

  restyle(node: Node): void {
    this.#restyled.set(node, this.#now);
    this.#touch(node);
  }

  end(): void {
    this.#observer.disconnect();
    this.#ending.abort();
  }

  readonly #restyleTarget = (event: Event) => {
    const [target] = event.composedPath();
    if (target instanceof Element && !isOwnUi(target)) this.restyle(target);
  };

  #touch(node: Node): void {
    for (let at: Node | null = node; at && this.#changed.get(at) !== this.#now; at = flatParent(at))
      this.#changed.set(at, this.#now);
  }

  #note(records: MutationRecord[]): void {
    for (const record of records) {
      const { type, target } = record;
      if (type === 'characterData') this.#touch(target);
      else if (type === 'childList') this.#noteChildren(record);
      else if (isElement(target)) this.#noteAttribute(target, record);
    }
  }

  #noteAttribute(element: Element, { attributeName: name, oldValue }: MutationRecord): void {
    // Frameworks write many an attribute again with the value that it had.
    if (isOwnUi(element) || element.getAttribute(name ?? '') === oldValue) return;
    this.restyle(name === 'slot' ? (element.parentElement ?? element) : element);
  }

  #noteChildren({ target, addedNodes, removedNodes }: MutationRecord): void {
    const added = [...addedNodes].filter((node) => !isOwnUi(node));
    if (added.length === 0 && [...removedNodes].every(isOwnUi)) return;
    // A host's children are drawn at its slots, and the items of an ordered list take their numbers from each other.
    if (isElement(target) && (shadowRootOf(target) || matchesCss(target, 'ol'))) this.restyle(target);
    else this.#touch(target);
    // Nothing was observed of them while they were out of the page.
    for (const node of added) this.restyle(node);
  }
}

let current: { log: ChangeLog; root: Element | null } | undefined;
let idle: ReturnType<typeof setTimeout> | undefined;

/** What is kept of the page is kept by its log, so it goes with it. `document.open()` takes all listeners away. */
export function changeLog(): ChangeLog {
  if (current?.root !== document.documentElement) endChangeLog();
  current ??= { log: new ChangeLog(), root: document.documentElement };
  current.log.watch(document);
  clearTimeout(idle);
  idle = setTimeout(endChangeLog, IDLE_MS);
  return current.log;
}

function endChangeLog(): void {
  current?.log.end();
  current = undefined;
}

/** Declares state that lasts as long as the log that vouches for it. */
export function keptWithLog<State extends object>(create: () => State): (log: ChangeLog) => State {
  const states = new WeakMap<ChangeLog, State>();
  return (log) => {
    const state = states.get(log) ?? create();
    states.set(log, state);
    return state;
  };
}
