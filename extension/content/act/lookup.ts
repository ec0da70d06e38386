// Where a search by words looks. Whatever it is given here, it reads afresh before it counts it as a match.
import { squash } from '#shared/targets/fit';
import { allControls, isOffered, worksUnseen } from '../dom/controls';
import { isDrawn } from '../dom/drawn';
import { labelsOf } from '../dom/labels';
import { containerName, nameOf } from '../dom/names';
import { controlRole } from '../dom/roles';
import { selectAll } from '../dom/select-all';
import { allRoots, childrenOf, flatClosest, isText, matchesCss, pageRoot } from '../dom/tree';
import { sightOf } from '../dom/visibility';
import { BREAK, KeptNames, squashWhole } from '../model/kept-names';
import { drawnRoots } from '../model/surroundings';

const DECLARED = 'a[href], button, input, select, textarea, summary, video, audio, [role], [contenteditable]';
/** Their names come from outside them, so no change inside tells that one is out of date. */
const NAMED_FROM_OUTSIDE = '[aria-labelledby], [role=radiogroup], [role=listbox]';

export interface Lookup {
  roots: (Document | ShadowRoot)[];
  /** For a selector that depends on the markup alone. */
  select(selector: string): Element[];
  /** False for what need not be looked at, since it lies outside the row or form that was named. */
  covers(element: Element): boolean;
  /** The controls whose name may hold the squashed text. */
  controlsWith(tight: string): Element[];
  containerMayHold(container: Element, tight: string): boolean;
  /** Whether an element whose text holds the squashed text is worth reading. */
  mayMatch(holder: Element, tight: string): boolean;
  /** Squashed. */
  textOf(node: Node): string;
}

/** In the document and its shadow roots. */
export function queryAll(selector: string): Element[] {
  return drawnRoots().flatMap((root) => selectAll(root, selector));
}

/** Walks the whole page. */
export function fullLookup(): Lookup {
  let controls: Element[] | undefined;
  const roots = allRoots();
  return {
    roots,
    select: (selector) => roots.flatMap((root) => [...root.querySelectorAll(selector)]),
    covers: () => true,
    controlsWith(tight) {
      controls ??= allControls(pageRoot());
      return controls.filter((control) => this.covers(control) && mayFit(control, tight));
    },
    containerMayHold: () => true,
    mayMatch: () => true,
    textOf: (node) => squashWhole(node.textContent ?? ''),
  };
}

/** Naming is the costly part, and a control that is plain text without the query's cannot fit. */
function mayFit(control: Element, tight: string): boolean {
  const isPlainText =
    matchesCss(control, 'a, button') &&
    control.childElementCount === 0 &&
    !matchesCss(control, '[aria-label], [aria-labelledby], [title], [id]');
  const text = isPlainText && control.textContent?.trim();
  return !text || squashWhole(text).includes(tight) || tight.includes(squash(text));
}

/** Goes by the names that the last capture or lookup read, and reads only what has changed since. */
export function keptLookup({ wholeOnly = false } = {}): Lookup {
  const kept = new KeptNames();
  const { roots } = kept;
  let controls: Element[] | undefined;
  const readName = (element: Element) => {
    if (!element.checkVisibility({ visibilityProperty: true }) && !worksUnseen(element)) return undefined;
    return controlRole(element) ? nameOf(element) : containerName(element);
  };
  const mayHold = (element: Element, tight: string) =>
    kept.namesOf(element, readName).includes(wholeOnly ? BREAK + tight + BREAK : tight);
  const select = (selector: string) => roots.flatMap((root) => kept.select(root, selector));
  return {
    roots,
    select,
    covers: () => true,
    controlsWith(tight) {
      controls ??= [...select(DECLARED), ...kept.undeclaredControls];
      return controls.filter((control) => this.covers(control) && mayHold(control, tight) && isOnOffer(control));
    },
    containerMayHold: (container, tight) => matchesCss(container, NAMED_FROM_OUTSIDE) || mayHold(container, tight),
    mayMatch(holder, tight) {
      // Text in child elements may be undrawn, and then the rest may be the whole.
      const wordsOf = (node: Node) => kept.textOf(node).slice(0, -1);
      const isWhole = (node: Node) => wordsOf(node).replace(/(?<=.)[*:：＊]+$/, '') === tight;
      return (
        !wholeOnly ||
        isWhole(holder) ||
        childrenOf(holder).some((child) => (isText(child) ? isWhole(child) : wordsOf(child) !== ''))
      );
    },
    textOf: (node) => kept.textOf(node),
  };
}

function isOnOffer(element: Element): boolean {
  const sight = sightOf(element);
  // Whether an undrawn upload field with no label counts depends on what is around it, which the full walk knows.
  if (!sight && matchesCss(element, '[type=file]') && !labelsOf(element).some(isDrawn)) return false;
  return !!controlRole(element) && isOffered(element, sight) && !flatClosest(element, '[inert]');
}
