// Finds what a step would really operate, and has the rules judge that.
import type { PageIntent } from '#messages/guard';
import { chordName, type Keystroke, keystrokesOf, parseChord } from '#shared/input/keys';
import { judgeChange, onlyBrowses } from '#shared/policy/changes';
import { judgeClick, judgeDrop } from '#shared/policy/clicks';
import type { ControlFacts } from '#shared/policy/facts';
import { isSaveShortcut, judgeKey } from '#shared/policy/keys';
import { commit, HARMLESS, type Ruling, UNKNOWN } from '#shared/policy/signals';
import { allControls } from '../dom/controls';
import { nameOf } from '../dom/names';
import { elementOf } from '../dom/registry';
import { controlRole, isDisabled } from '../dom/roles';
import { deepActiveElement, flatClosest, matchesCss } from '../dom/tree';
import { noteInputAt } from './commit';
import { controlFacts, helpFor, typingFacts } from './facts';
import { BUTTON, drawnWithin, FIELD, isTicked, takesText } from './fields';
import { defaultButton, formOf, isSubmitter, wiringOf } from './forms';

export interface Judgement {
  element: Element;
  ruling: Ruling;
  /** Of the button or link that the step presses. */
  pressed?: ControlFacts;
  /** Nothing speaks of a commit but that it is a save shortcut. */
  onlySaves?: boolean;
}

function isAtCentreOf(outer: Element, inner: Element): boolean {
  const { left, top, width, height } = outer.getBoundingClientRect();
  const [x, y] = [left + width / 2, top + height / 2];
  const box = inner.getBoundingClientRect();
  return x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
}

/** A click on an icon lands on its button, one on a label on its control, and one on a box on what is in its middle. */
function receiverOf(element: Element): Element {
  const inner =
    element.childElementCount > 0 || element.localName.includes('-') ? drawnWithin(element, `${BUTTON}, a[href]`) : [];
  const start = inner.find((control) => isAtCentreOf(element, control)) ?? element;
  const control =
    flatClosest(start, (at) => (at instanceof HTMLLabelElement && at.control) || controlRole(at)) ?? start;
  return (control instanceof HTMLLabelElement && control.control) || control;
}

/** Reading a field's surroundings takes time, so that waits until something speaks of a submit. */
function judgeField(field: Element, value?: string): Ruling {
  const wiring = wiringOf(field);
  const help = takesText(field) ? '' : helpFor(field);
  const ruling = judgeChange({ labels: [nameOf(field), value ?? ''], help, wiring });
  const isAimedElsewhere = formOf(field)?.hasAttribute('target') ?? false;
  return (ruling.kind === 'commit' || isAimedElsewhere) && changesHarmlessly(field) ? HARMLESS : ruling;
}

/** Also when its form's own button is harmless: "Filter", "Next". */
export function changesHarmlessly(field: Element): boolean {
  const form = formOf(field);
  const button = form && defaultButton(form);
  return (
    onlyBrowses(controlFacts(field)) || (button !== undefined && judgeClick(controlFacts(button)).kind === 'harmless')
  );
}

export function judgePress(target: Element): Judgement {
  const element = receiverOf(target);
  if (matchesCss(element, 'iframe, frame'))
    return { element, ruling: commit('what it would hit inside the frame is unknown; target the control itself') };
  if (isDisabled(element)) return { element, ruling: UNKNOWN };
  if (isTicked(element) !== undefined && !isSubmitter(element)) return { element, ruling: judgeField(element) };
  const pressed = controlFacts(element);
  return { element, pressed, ruling: judgeClick(pressed) };
}

function ownerOfShortcut(stroke: Keystroke): Element | undefined {
  const sorted = (chord: string) => chord.toLowerCase().replace('ctrl', 'control').split('+').sort().join('+');
  const wanted = sorted(chordName(stroke));
  return [...document.querySelectorAll('[aria-keyshortcuts], [accesskey]')].find((element) => {
    if (
      stroke.modifiers.includes('Alt') &&
      element.getAttribute('accesskey')?.toLowerCase() === stroke.key.toLowerCase()
    )
      return true;
    return element.getAttribute('aria-keyshortcuts')?.split(/\s+/).map(sorted).includes(wanted);
  });
}

function judgeStroke(stroke: Keystroke, element: Element): Judgement {
  const isText = takesText(element);
  const isTyping = isText && stroke.key !== 'Enter' && stroke.text !== undefined;
  const owner = isTyping ? undefined : ownerOfShortcut(stroke);
  const shortcut = owner && judgePress(owner);
  if (shortcut?.ruling.kind === 'commit') return shortcut;
  const activates = stroke.key === 'Enter' || stroke.key === ' ';
  const isField = matchesCss(element, FIELD);
  // Enter on a box to tick submits its form, as it does in a text field.
  const field =
    isText || (isField && stroke.key !== ' ' && element instanceof HTMLInputElement) ? typingFacts(element) : undefined;
  const isOnControl = activates && !field && element !== document.body;
  const press = isOnControl ? judgePress(element) : undefined;
  if (press && press.ruling.kind !== 'unknown') return press;
  if (isField && !field && !activates)
    return { element, ruling: /^(Arrow|Home|End|Page|.$)/.test(stroke.key) ? judgeField(element) : UNKNOWN };
  const ruling = judgeKey(stroke, field);
  return {
    element,
    ruling,
    onlySaves: isSaveShortcut(stroke),
    pressed: press?.pressed ?? (stroke.key === 'Enter' && ruling.kind === 'harmless' ? field?.submitter : undefined),
  };
}

function nextInTabOrder(element: Element): Element {
  const stops = allControls().filter(
    (stop) => stop === element || (stop.getAttribute('tabindex') !== '-1' && !isDisabled(stop)),
  );
  return stops[stops.indexOf(element) + 1] ?? element;
}

/** The whole text is judged before any of it is typed. */
function judgeTyping(text: string, start: Element): Judgement {
  let focused = start;
  let last: Judgement = { element: start, ruling: UNKNOWN };
  const judged = new Set<string>();
  const strokes = keystrokesOf(text);
  for (const [at, stroke] of strokes.entries()) {
    if (stroke.key === 'Tab') {
      focused = nextInTabOrder(focused);
      judged.clear();
    }
    const sort = stroke.key !== 'Enter' && takesText(focused) ? 'text' : stroke.key;
    if (stroke.key === 'Tab' || judged.has(sort)) continue;
    judged.add(sort);
    last = judgeStroke(stroke, focused);
    // The keys after it are not judged, so it can be left to its request only if it is the last.
    if (last.ruling.kind === 'commit')
      return at === strokes.length - 1 ? last : { ...last, ruling: commit(last.ruling.why) };
  }
  return last;
}

function judgeSetting(target: Element, { value, values }: { value?: string; values?: string[] }): Judgement {
  const element = (target instanceof HTMLLabelElement && target.control) || target;
  if (values && takesText(element)) {
    // Each of a list of tags ends in Enter, which a chat box would take for sending.
    const ruling = judgeKey(parseChord('Enter'), { ...typingFacts(element), submitter: undefined, buttons: [] });
    if (ruling.kind === 'commit') return { element, ruling };
  }
  const [first] = matchesCss(element, FIELD) ? [element] : drawnWithin(element, FIELD);
  if (first) return { element, ruling: judgeField(first, value) };
  // Setting something that is no field clicks it, to open its list or its file chooser.
  const facts = controlFacts(element);
  const isClicked = facts.role !== 'text' && !facts.submits && !facts.href;
  return {
    element,
    ruling: isClicked && facts.labels.length > 0 ? judgeClick({ ...facts, auxiliary: true }) : UNKNOWN,
  };
}

export function judgeStep(intent: PageIntent): Judgement {
  const element = intent.node ? elementOf(intent.node) : (deepActiveElement() ?? document.documentElement);
  noteInputAt(element);
  switch (intent.kind) {
    case 'click':
      return intent.button === 'right' ? { element, ruling: UNKNOWN } : judgePress(element);
    case 'press':
      return judgeStroke(parseChord(intent.chord), element);
    case 'type':
      return judgeTyping(intent.text, element);
    case 'set':
      return judgeSetting(element, intent);
    case 'drag': {
      const zone = elementOf(intent.to);
      // Pressing and letting go within one control is a click.
      if (element.getRootNode() === zone.getRootNode() && receiverOf(element) === receiverOf(zone))
        return judgePress(zone);
      return { element: zone, ruling: judgeDrop(controlFacts(zone)) };
    }
  }
}
