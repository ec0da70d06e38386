/** A selector up to the next comma that stands outside any brackets. */
const ALTERNATIVE = /(?:[^,([]|\[[^\]]*\]|\((?:[^()]|\([^()]*\))*\))+/g;

/**
 * `querySelectorAll` for a selector list of our own, on what may be a large page. The browser skips whole branches for
 * one selector, but tests every element against a list. So those that match nothing are taken out of the list first.
 */
export function selectAll(root: ParentNode, list: string): Element[] {
  const present = (list.match(ALTERNATIVE) ?? []).filter((selector) => root.querySelector(selector));
  return present.length > 0 ? [...root.querySelectorAll(present.join())] : [];
}
