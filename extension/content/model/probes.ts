// Cheap questions about what can change with no mutation: a value, a hover rule that draws a menu, a scroller.
import { labelsOf } from '../dom/labels';
import { builtIn, firstChildOf, matchesCss, referencedBy, shadowRootOf } from '../dom/tree';
import { isSeen, type Sight } from '../dom/visibility';

type Question = (element: Element) => unknown;

export interface Probe {
  element: Element;
  ask: Question;
  answer: unknown;
}

const NEVER_DRAWN = new Set(['script', 'style', 'template', 'noscript', 'head', 'link', 'meta', 'defs', 'title']);
const FIELDS = new Set(['input', 'select', 'textarea']);
const FRAMES = new Set(['iframe', 'frame', 'object']);
const IN_FULL = { visibilityProperty: true, opacityProperty: true };

const isRendered: Question = (element) => element.checkVisibility();
const isVisible: Question = (element) => element.checkVisibility(IN_FULL);
const scrollPosition: Question = (element) => `${element.scrollLeft} ${element.scrollTop} ${element.scrollHeight}`;
const textOf = (elements: Element[]) => elements.map(({ textContent }) => textContent).join();
const givenName: Question = (element) => textOf(referencedBy(element, 'aria-labelledby'));
const hasContent: Question = (frame) => {
  const body = (frame as HTMLIFrameElement).contentDocument?.body;
  return body && firstChildOf(body) !== null;
};

const fieldState: Question = (element) => {
  const { value, checked, indeterminate } = element as HTMLInputElement;
  const chosen = element instanceof HTMLSelectElement ? [...element.selectedOptions].map(({ index }) => index) : '';
  return [
    value,
    checked,
    indeterminate,
    chosen,
    matchesCss(element, ':user-invalid'),
    textOf(labelsOf(element)),
  ].join();
};

/** A floating box can be in view wherever its place in the page is. */
const floatingState: Question = (element) => {
  if (!element.checkVisibility(IN_FULL)) return 'hidden';
  const { left, top, right, bottom } = element.getBoundingClientRect();
  if (right <= 0 || left >= innerWidth) return 'beside';
  return bottom > 0 && top < innerHeight;
};

/** Adds the probes that an element needs, which for most is none. */
export function addProbes(probes: Probe[], element: Element, sight: Sight | undefined, outer: Sight): void {
  const tag = builtIn(element, 'localName');
  const add = (ask: Question) => probes.push({ element, ask, answer: ask(element) });
  // A label stands in for an undrawn box, and shows its state.
  if (FIELDS.has(tag)) add(fieldState);
  if (!sight) {
    if (!NEVER_DRAWN.has(tag)) add(isRendered(element) ? isVisible : isRendered);
    return;
  }
  if (element instanceof HTMLLabelElement && element.control && !element.control.checkVisibility())
    probes.push({ element: element.control, ask: fieldState, answer: fieldState(element.control) });
  if (sight.floats) add(floatingState);
  else if (!isSeen(sight) && isSeen(outer)) add(isVisible);
  if (sight.scrolls || sight.clip?.by === element) add(scrollPosition);
  if (FRAMES.has(tag)) add(hasContent);
  if (element.hasAttribute('aria-labelledby')) add(givenName);
  if (tag.includes('-') && !shadowRootOf(element)) add(shadowRootOf);
}

export function holds({ element, ask, answer }: Probe): boolean {
  return ask(element) === answer;
}
