// The flat tree: the page as it is drawn, with shadow roots, closed ones too, and slots in place.
import { isOwnUi } from './own-ui';

/** https://dom.spec.whatwg.org/#valid-shadow-host-name */
const BUILT_IN_HOSTS = new Set(
  'article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span'.split(' '),
);

/** Asking for a closed root costs more than all else that is read from an element, so a "no" is remembered. */
let plainContainers = new WeakSet<Element>();

export function forgetPlainContainers(): void {
  plainContainers = new WeakSet();
}

/** A form's fields hide its members of the same name: https://html.spec.whatwg.org/#dom-form-nameditem */
export function builtIn<Owner extends Node, Key extends keyof Owner>(node: Owner, key: Key): Owner[Key] {
  return node instanceof HTMLFormElement ? Reflect.get(HTMLFormElement.prototype, key, node) : node[key];
}

/** As safe as `builtIn`, and quicker, for what is read from every node. */
function readerOf<Key extends keyof Node>(key: Key): (node: Node) => Node[Key] {
  const { get } = Object.getOwnPropertyDescriptor(Node.prototype, key) as { get: () => Node[Key] };
  return Function.prototype.call.bind(get);
}

export const firstChildOf = readerOf('firstChild');
export const nextSiblingOf = readerOf('nextSibling');
const parentOf = readerOf('parentNode');
const typeOf = readerOf('nodeType');
const { ELEMENT_NODE, TEXT_NODE } = Node;

/** For `element.matches`, which a form's field of that name would hide. */
export function matchesCss(element: Element | null | undefined, selector: string): boolean {
  return !!element && Element.prototype.matches.call(element, selector);
}

/** A document has no root until its first tag arrives, as after `document.open()`. An empty one then stands in. */
export function pageRoot(): HTMLElement {
  return document.documentElement ?? document.createElement('html');
}

export function isElement(node: Node): node is Element {
  return typeOf(node) === ELEMENT_NODE;
}

export function isText(node: Node): node is Text {
  return typeOf(node) === TEXT_NODE;
}

export function shadowRootOf(element: Element): ShadowRoot | null {
  const tag = element.localName;
  // A form with a field of that name.
  if (typeof tag !== 'string') return null;
  const custom = tag.includes('-');
  if (!custom && !BUILT_IN_HOSTS.has(tag)) return null;
  const open = element.shadowRoot;
  if (open || plainContainers.has(element)) return open;
  if (!(element instanceof HTMLElement) || isOwnUi(element)) return null;
  const closed = chrome.dom.openOrClosedShadowRoot(element);
  // Custom elements get their root when upgraded, and a widget may yet mount on an empty element or one with an id.
  if (!closed && !custom && element.firstChild && !element.id) plainContainers.add(element);
  return closed ?? null;
}

export function flatChildren(node: Node): Node[] {
  let parent = node;
  if (isElement(node)) {
    const assigned = node.localName === 'slot' && node instanceof HTMLSlotElement ? node.assignedNodes() : undefined;
    if (assigned?.length) return assigned;
    parent = shadowRootOf(node) ?? node;
  }
  return childrenOf(parent);
}

/** In the DOM, and without Pillion's own. */
export function childrenOf(parent: Node): Node[] {
  const children: Node[] = [];
  for (let child = firstChildOf(parent); child; child = nextSiblingOf(child)) {
    if (!isOwnUi(child)) children.push(child);
  }
  return children;
}

export function flatParent(node: Node): Element | null {
  const parent = parentOf(node);
  if (!parent) return null;
  if (!isElement(parent)) return parent instanceof ShadowRoot ? parent.host : null;
  // `assignedSlot` is null under a closed root.
  for (const slot of shadowRootOf(parent)?.querySelectorAll('slot') ?? []) {
    if (slot.assignedNodes().includes(node)) return slot;
  }
  return parent;
}

/** The document and every shadow root in it, or those under `top`. */
export function allRoots(top: Document | ShadowRoot = document): (Document | ShadowRoot)[] {
  const roots = [top];
  for (const root of roots) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT);
    while (walker.nextNode()) {
      const element = walker.currentNode as Element;
      const shadow = shadowRootOf(element);
      if (shadow && !isOwnUi(element)) roots.push(shadow);
    }
  }
  return roots;
}

/** The element itself, or its nearest ancestor, that passes the test or matches the selector. */
export function flatClosest(element: Element, test: string | ((candidate: Element) => unknown)): Element | undefined {
  for (let at: Element | null = element; at; at = flatParent(at)) {
    if (typeof test === 'string' ? matchesCss(at, test) : test(at)) return at;
  }
  return undefined;
}

export function flatContains(outer: Node, inner: Node): boolean {
  if (Node.prototype.contains.call(outer, inner)) return true;
  for (let at = flatParent(inner); at; at = flatParent(at)) if (at === outer) return true;
  return false;
}

export function deepActiveElement(): Element | null {
  let active = document.activeElement;
  for (let inner = active; inner; inner = shadowRootOf(inner)?.activeElement ?? null) active = inner;
  return active;
}

export function deepElementFromPoint(x: number, y: number): Element | null {
  let hit = document.elementFromPoint(x, y);
  if (hit && isOwnUi(hit)) hit = document.elementsFromPoint(x, y).find((element) => !isOwnUi(element)) ?? null;
  while (hit) {
    const root = shadowRootOf(hit);
    const inner = root?.elementFromPoint(x, y);
    if (!inner || inner.getRootNode() !== root) break;
    hit = inner;
  }
  return hit;
}

/** The elements that an attribute such as `aria-labelledby` lists by id. */
export function referencedBy(element: Element, attribute: string): Element[] {
  const ids = element.getAttribute(attribute);
  if (!ids) return [];
  const root = element.getRootNode();
  if (!(root instanceof Document || root instanceof ShadowRoot)) return [];
  return ids.split(/\s+/).flatMap((id) => root.getElementById(id) ?? []);
}
