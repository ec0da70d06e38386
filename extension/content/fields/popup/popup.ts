// Whatever a field opens: found by its ARIA link, or else as what is drawn now and was not before.
import { isDrawn } from '../../dom/drawn';
import { inOnePass } from '../../dom/pass';
import {
  allRoots,
  deepActiveElement,
  deepElementFromPoint,
  flatContains,
  flatParent,
  matchesCss,
  referencedBy,
} from '../../dom/tree';
import {
  BUTTON,
  descendants,
  findAll,
  hasSize,
  isRendered,
  isShowing,
  leavesOnClick,
  isSettable,
  lineage,
  roles,
  takesTyping,
} from '../elements';
import { clickForReal, enter, leave, soon } from '../events';
import type { Job } from '../widget';
import { boxOf, frameOf } from './display';
import { type FieldDriver, hasFocus, type Way } from '../field-driver';

const LIST = roles('listbox option menu tree grid dialog');
const DIALOG = 'dialog, [role=dialog], [role=alertdialog], [aria-modal=true]';
const OPENING_MS = 250;

export class Popup {
  readonly #job: Job;
  readonly #driver: FieldDriver;
  #before = showingElements();
  /** The parts known to hold the popup's content. */
  #panels: Element[] = [];

  constructor(job: Job) {
    this.#job = job;
    this.#driver = job.driver;
  }

  /** Reads the popup with `extract`, and remembers where it found something. */
  look<T>(extract: (root: Element) => T[]): T[] {
    for (const roots of [() => this.#linked(), () => this.#panels.filter(isInSight), () => this.#appeared()]) {
      const filled = roots()
        .map((root) => ({ root, found: extract(root) }))
        .filter(({ found }) => found.length > 0);
      if (filled.length === 0) continue;
      this.#panels = filled.map(({ root }) => root);
      return filled.flatMap(({ found }) => found);
    }
    return [];
  }

  get panels(): Element[] {
    return this.#panels;
  }

  /** Also what has opened beside the popup since, such as a submenu. */
  lookAround<T>(extract: (root: Element) => T[]): T[] {
    const roots = [...new Set([...this.#linked(), ...this.#panels.filter(isInSight), ...this.#appeared()])];
    return roots.filter((root) => !roots.some((other) => other !== root && flatContains(other, root))).flatMap(extract);
  }

  parts(): Element[] {
    return this.#panels.flatMap((panel) => descendants(panel)).filter(isRendered);
  }

  isOpen(): boolean {
    return this.#expanded() ?? this.#panels.some(isInSight);
  }

  /** A text box that came with the popup, or that it gave the focus to. */
  searchBox(): HTMLElement | undefined {
    const { field } = this.#job;
    const inside = [field, ...this.#appeared()].flatMap((root) => [root, ...findAll(root, 'input')]);
    const focused = deepActiveElement();
    const isOwn = (box: Element) => !this.#before.has(box) || flatContains(boxOf(field), box);
    return [...(focused && isOwn(focused) ? [focused] : []), ...inside].filter(takesTyping).find(isRendered);
  }

  /** Tries one way after another until `isReady`. A text box gets only the first, since it may open by typing alone. */
  async open(isReady: () => boolean): Promise<boolean> {
    const { field } = this.#job;
    if (this.isOpen() && (await soon(this.#driver, isReady))) return true;
    const ways: Way[] = [
      () => {
        enter(field);
        // Some open on focus, and a click would close them again.
        if (!this.#expanded()) this.#driver.clickInPage(surfaceOf(field));
      },
      () => this.#driver.keyInPage(field, 'ArrowDown'),
      () => clickForReal(this.#driver, surfaceOf(field)),
    ];
    const unlessOpen = (way: Way) => () => this.#expanded() || way();
    const isOpened = async () => {
      if (await soon(this.#driver, isReady, OPENING_MS)) return true;
      // It may have been open already, and be closed now.
      this.#before = new Set([...showingElements()].filter((element) => this.#before.has(element)));
      return false;
    };
    return this.#driver.tryInTurn((takesTyping(field) ? ways.slice(0, 1) : ways).map(unlessOpen), isOpened);
  }

  /** Whether the element has come into view since the field was first looked at. */
  hasBrought(element: Element): boolean {
    return !this.#before.has(element);
  }

  textFieldsBrought(): Element[] {
    return [...showingElements()].filter(
      (element) => this.hasBrought(element) && isSettable(element) && takesTyping(element),
    );
  }

  /** For a picker that opens by a button beside its text box. */
  async openByButton(isReady: () => boolean): Promise<boolean> {
    const button = findAll(boxOf(this.#job.field), BUTTON).find(
      (candidate) =>
        !leavesOnClick(candidate) &&
        (matchesCss(candidate, '[aria-haspopup], [aria-expanded]') || /calendar|date|pick/i.test(candidate.outerHTML)),
    );
    if (!button) return false;
    this.#driver.clickInPage(button);
    return soon(this.#driver, isReady);
  }

  /** Leaves the field. Escape comes late, since it undoes the choice in some lists and closes a dialog around others. */
  async close(): Promise<void> {
    const { field } = this.#job;
    const isInDialog = lineage(field).some((outer) => matchesCss(outer, DIALOG));
    const ways: Way[] = [
      () => this.#clickAway(),
      () => (this.#expanded() || !isInDialog) && this.escape(),
      () => this.#driver.clickInPage(surfaceOf(field)),
      () => this.#expanded() && hasFocus(field) && this.#driver.keysTo(field).press('Escape'),
    ];
    leave();
    for (const [index, way] of ways.entries()) {
      if (await soon(this.#driver, () => !this.isOpen(), index === 0 ? 30 : undefined)) break;
      await way();
    }
    leave();
  }

  /** Leaving a list may choose its highlighted option; this does not. */
  escape(): void {
    const focused = deepActiveElement();
    this.#driver.keyInPage(
      focused && focused !== document.body ? focused : (this.#panels[0] ?? this.#job.field),
      'Escape',
    );
  }

  /** On the popup's backdrop if it has one, else on the blank around the field. */
  #clickAway(): void {
    const corner = deepElementFromPoint(1, 1);
    const isNew = corner && !this.#before.has(corner) && isInSight(corner);
    const isBackdrop = isNew && !flatContains(corner, this.#job.field) && corner.clientWidth > innerWidth / 2;
    const blank = lineage(boxOf(this.#job.field))
      .slice(1)
      .find((outer) => !outer.closest(`label, a, summary, ${BUTTON}`) && getComputedStyle(outer).cursor !== 'pointer');
    // A click on a dialog itself counts as one on its backdrop.
    const inside = matchesCss(blank, DIALOG) ? boxOf(this.#job.field) : blank;
    const target = isBackdrop ? corner : (inside ?? document.body);
    for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click']) {
      target.dispatchEvent(
        new PointerEvent(type, { bubbles: true, cancelable: true, composed: true, pointerType: 'mouse', detail: 1 }),
      );
    }
  }

  #expanded(): boolean | undefined {
    const state = lineage(this.#job.field, 2).find(
      (outer) => outer.ariaExpanded && (outer === this.#job.field || matchesCss(outer, '[role=combobox]')),
    );
    return state && state.ariaExpanded === 'true';
  }

  #linked(): Element[] {
    const { field } = this.#job;
    return [...new Set([...referencedBy(field, 'aria-controls'), ...referencedBy(field, 'aria-owns')])].filter(
      (linked) => isRendered(linked) && hasSize(linked) && this.#expanded() !== false,
    );
  }

  #appeared(): Element[] {
    const { field } = this.#job;
    const fresh = new Set(
      [...showingElements()].filter((element) => !this.#before.has(element) && !flatContains(element, field)),
    );
    const outermost = [...fresh].filter(
      (element) => !lineage(element).some((outer) => outer !== element && fresh.has(outer)),
    );
    const frame = frameOf(field).getBoundingClientRect();
    return outermost.filter((element) => {
      const { top, bottom } = element.getBoundingClientRect();
      // What appears within the field's own outline is its value, a chip or a button to clear it.
      if (top >= frame.top - 1 && bottom <= frame.bottom + 1 && flatContains(frameOf(field), element))
        return element.querySelector('[role=option]') !== null && matchesCss(element, '[role=listbox]');
      return (
        floats(element, field) ||
        matchesCss(element, LIST) ||
        element.querySelector(LIST) !== null ||
        element.childElementCount > 2
      );
    });
  }
}

/** Where a person would click: the field's own input may be a sliver, or lie under the value. */
function surfaceOf(field: Element): Element {
  const surface = lineage(field, 4).find(hasSize) ?? field;
  if (surface !== field || matchesCss(field, 'input, button')) return surface;
  // A wrapper may leave the listening to the box inside it.
  const { x, y, width, height } = field.getBoundingClientRect();
  const hit = deepElementFromPoint(x + width / 2, y + height / 2);
  return hit && flatParent(hit) === field && !matchesCss(hit, BUTTON) ? hit : field;
}

function floats(element: Element, field: Element): boolean {
  return lineage(element).some(
    (outer) => !flatContains(outer, field) && /absolute|fixed/.test(getComputedStyle(outer).position),
  );
}

/** A closed popup may only be clipped, folded up or moved off the screen. */
function isInSight(element: Element): boolean {
  return isShowing(element) && isDrawn(element);
}

function showingElements(): Set<Element> {
  return inOnePass(() => new Set(allRoots().flatMap((root) => [...root.querySelectorAll('*')].filter(isInSight))));
}
