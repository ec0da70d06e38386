const ownUi = new WeakSet<Node>();

/** Keeps an element of Pillion's own, with all that it holds, out of everything that reads the page. */
export function markOwnUi(element: Element): void {
  ownUi.add(element);
}

export function isOwnUi(node: Node): boolean {
  return ownUi.has(node);
}
