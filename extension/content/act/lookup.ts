// Where a search by words looks. Whatever it is given here, it reads afresh before it counts it as a match.
import { squash } from '#shared/targets/fit';
import { allControls, isOffered, worksUnseen } from '../dom/controls';
import { isDrawn } from '../dom/drawn';
import { labelsOf } from '../dom/labels';
import { containerName, nameOf } from '../dom/names';
import { controlRole } from '../dom/roles';
import { allRoots, flatClosest, matchesCss, pageRoot } from '../dom/tree';
import { sightOf } from '../dom/visibility';
import { KeptNames, squashWhole } from '../model/kept-names';
import { drawnRoots } from '../model/surroundings';

const DECLARED = 'a[href], button, input, select, textarea, summary, video, audio, [role], [contenteditable]';
/** Their names come from outside them, so no change inside tells that one is out of date. */
const NAMED_FROM_OUTSIDE = '[aria-labelledby], [role=radiogroup], [role=listbox]';

export interface Lookup {
  roots: (Document | ShadowRoot)[];
  /** False for what need not be looked at, since it lies outside the row or form that was named. */
  covers(element: Element): boolean;
  /** The controls whose name may hold the squashed text. */
  controlsWith(tight: string): Element[];
  containerMayHold(container: Element, tight: string): boolean;
  /** Squashed. */
  textOf(node: Node): string;
}

export function queryIn({ roots }: Pick<Lookup, 'roots'>, selector: string): Element[] {
  return roots.flatMap((root) => [...root.querySelectorAll(selector)]);
}

/** In the document and its shadow roots. */
export function queryAll(selector: string): Element[] {
  return queryIn({ roots: drawnRoots() }, selector);
}

/** Walks the whole page. */
export function fullLookup(): Lookup {
  let controls: Element[] | undefined;
  return {
    roots: allRoots(),
    covers: () => true,
    controlsWith(tight) {
      controls ??= allControls(pageRoot());
      return controls.filter((control) => this.covers(control) && mayFit(control, tight));
    },
    containerMayHold: () => true,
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
export function keptLookup(): Lookup {
  const kept = new KeptNames();
  const { roots } = kept;
  let controls: Element[] | undefined;
  const readName = (element: Element) => {
    if (!element.checkVisibility({ visibilityProperty: true }) && !worksUnseen(element)) return undefined;
    return controlRole(element) ? nameOf(element) : containerName(element);
  };
  const mayHold = (element: Element, tight: string) => kept.nameOf(element, readName).includes(tight);
  return {
    roots,
    covers: () => true,
    controlsWith(tight) {
      controls ??= [...queryIn({ roots }, DECLARED), ...kept.undeclaredControls];
      return controls.filter((control) => this.covers(control) && mayHold(control, tight) && isOnOffer(control));
    },
    containerMayHold: (container, tight) => matchesCss(container, NAMED_FROM_OUTSIDE) || mayHold(container, tight),
    textOf: (node) => kept.textOf(node),
  };
}

function isOnOffer(element: Element): boolean {
  const sight = sightOf(element);
  // Whether an undrawn upload field with no label counts depends on what is around it, which the full walk knows.
  if (!sight && matchesCss(element, '[type=file]') && !labelsOf(element).some(isDrawn)) return false;
  return !!controlRole(element) && isOffered(element, sight) && !flatClosest(element, '[inert]');
}
