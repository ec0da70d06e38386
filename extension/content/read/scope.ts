// What an agent means by a scope is sometimes more than the element that it names.
import type { NodeId } from '#shared/snapshot/marks';
import { TABLE } from '../dom/children';
import { gridAround } from '../dom/grid';
import { isEditor } from '../dom/editors';
import { elementOf } from '../dom/registry';
import { flatChildren, flatClosest, flatParent, isElement, matchesCss, pageRoot } from '../dom/tree';

const HEADING = 'h1, h2, h3, h4, h5, h6, [role=heading]';
/** What may sit beside a heading in a wrapper of its own, such as an "edit" link. */
const TRIMMINGS_LENGTH = 30;

/** The ref of an editor is that of its input, which holds little or none of its text. */
export function topOf(node: NodeId | undefined): Element {
  if (!node) return document.body ?? pageRoot();
  const element = elementOf(node);
  return flatClosest(element, isEditor) ?? element;
}

/** A heading stands for its section: all that follows it, up to the next heading of its rank or above. */
export function nodesOf(top: Element): Node[] {
  if (!matchesCss(top, HEADING)) return [top];
  const isWrapper = (element: Element) =>
    element !== document.body &&
    !element.querySelector(`${TABLE}, p, li`) &&
    element.textContent.trim().length <= top.textContent.trim().length + TRIMMINGS_LENGTH;
  let start = top;
  for (let outer = flatParent(top); outer && isWrapper(outer); outer = flatParent(outer)) start = outer;
  const siblings = flatChildren(flatParent(start) ?? start);
  const section = siblings.slice(siblings.indexOf(start));
  const end = section.findIndex((node, index) => index > 0 && rankOf(node) <= rankOf(top));
  return end < 0 ? section : section.slice(0, end);
}

function rankOf(node: Node): number {
  const heading = isElement(node) && (matchesCss(node, HEADING) ? node : node.querySelector(HEADING));
  return heading ? Number(heading.getAttribute('aria-level') ?? /\d/.exec(heading.localName)?.[0] ?? 2) : Infinity;
}

/** A cell, a row or a caption stands for its table. */
export function tableNodesOf(top: Element): Node[] {
  const table = top.querySelector(TABLE) ? undefined : gridAround(top);
  return table ? [table] : nodesOf(top);
}
