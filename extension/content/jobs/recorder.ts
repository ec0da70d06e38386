// Turns what the person does in this frame into steps.
import type { TakenStep } from '#shared/protocol/flows';
import { targetOf } from '#shared/targets/locator';
import type { Step } from '#shared/tools/acting';
import { locatorOf } from '../act/locator';
import { FIELD, takesText } from '../dom/field-kinds';
import { controlRole } from '../dom/roles';
import { isSensitive } from '../dom/sensitive';
import { contentsOf } from '../dom/state';
import { tidy } from '../dom/text';
import { deepActiveElement, flatClosest, matchesCss } from '../dom/tree';
import { pointedAt } from '../overlay/picking';
import { tellWorker } from '../worker';

/** A pointer that moves further is selecting or dragging. */
const CLICK_SLACK_PX = 6;
const NATIVE_CHOICE =
  'select, option, input:is([type=checkbox], [type=radio], [type=file], [type=range], [type=color])';

type Aim = Pick<TakenStep, 'label' | 'isAmbiguous'> & { where: Pick<Step, 'target' | 'in'> };

let recording: AbortController | undefined;
/** The page may redraw a control between press and release, or rename a field as it is typed in. */
let pressed: { taken: TakenStep; x: number; y: number } | undefined;
let edited: { field: Element; aim: Aim } | undefined;
let enterAt = Number.NEGATIVE_INFINITY;

function aimAt(element: Element): Aim {
  const locator = locatorOf(element);
  // A person cannot be asked for a selector, so an id that was written by hand stands in for a missing name.
  const id = element.getAttribute('id') ?? '';
  if (locator.isAmbiguous && /^[a-z][a-z_-]*$/i.test(id))
    return { label: locator.name, where: { target: `css=#${id}` } };
  return { label: locator.name, isAmbiguous: locator.isAmbiguous, where: targetOf(locator) };
}

function taken({ where, ...rest }: Aim, step: Step): TakenStep {
  return { ...rest, step: { ...step, ...where } };
}

function tell(step: TakenStep): void {
  tellWorker('recorded', step).then((goesOn) => goesOn || stopRecorder(), stopRecorder);
}

function clickOn(element: Element): TakenStep | undefined {
  const field = element.closest('label')?.control ?? element;
  const isOwnControl = field !== element && matchesCss(element, 'a, button');
  const isTyping = takesText(field) && controlRole(field) !== 'combobox' && !matchesCss(field, '[readonly]');
  if (!isOwnControl && (isTyping || matchesCss(field, NATIVE_CHOICE))) return undefined;
  const role = controlRole(element);
  if (!role) return undefined;
  if (!/^(checkbox|switch|radio)$/.test(role)) return taken(aimAt(element), { action: 'click' });
  return taken(aimAt(element), { action: 'set', value: String(role === 'radio' || element.ariaChecked !== 'true') });
}

function onPress(event: PointerEvent): void {
  const element = event.isTrusted && event.button === 0 ? pointedAt(event) : undefined;
  const click = element && clickOn(element);
  pressed = click && { taken: click, x: event.clientX, y: event.clientY };
}

function onRelease({ isTrusted, clientX, clientY }: PointerEvent): void {
  if (isTrusted && pressed && Math.hypot(clientX - pressed.x, clientY - pressed.y) <= CLICK_SLACK_PX)
    tell(pressed.taken);
  pressed = undefined;
}

/** Enter or Space on a control. Enter in a field also clicks its form's button, and is told as the key. */
function onKeyClick(event: MouseEvent): void {
  const element = deepActiveElement();
  if (!event.isTrusted || event.detail !== 0 || !element || event.timeStamp - enterAt < 100) return;
  const click = event.composedPath().includes(element) ? clickOn(element) : undefined;
  if (click) tell(click);
}

function enteredIn(field: Element): Omit<Step, 'action'> & { isWithheld?: true } {
  if (matchesCss(field, '[type=file]')) return { files: [''], isWithheld: true };
  if (isSensitive(field)) return { value: '', isWithheld: true };
  if (matchesCss(field, 'input:is([type=checkbox], [type=radio])'))
    return { value: String(matchesCss(field, ':checked')) };
  if (field instanceof HTMLSelectElement && field.multiple) {
    return { values: [...field.selectedOptions].map(({ label }) => tidy(label)) };
  }
  return { value: contentsOf(field, controlRole(field) ?? 'textbox').value ?? '' };
}

function tellEdit(field: Element): void {
  if (edited?.field !== field) edited = { field, aim: aimAt(field) };
  const { isWithheld, ...entered } = enteredIn(field);
  tell({ ...taken(edited.aim, { action: 'set', ...entered }), isWithheld });
}

function onInput(event: Event): void {
  const [origin] = event.composedPath();
  const field = event.isTrusted && origin instanceof Element ? flatClosest(origin, FIELD) : undefined;
  if (field) tellEdit(field);
}

/** Rich editors cancel the browser's own edit and make theirs, so no `input` follows. */
function onBeforeInput({ isTrusted }: InputEvent): void {
  const field = deepActiveElement();
  if (isTrusted && field instanceof HTMLElement && field.isContentEditable) setTimeout(tellEdit, 0, field);
}

function onKey(event: KeyboardEvent): void {
  const { isTrusted, key, ctrlKey, metaKey, isComposing } = event;
  const focused = deepActiveElement();
  if (!isTrusted || isComposing || !focused) return;
  if ((ctrlKey || metaKey) && /^(Enter|s)$/.test(key)) {
    tell({ step: { action: 'press', value: `${metaKey ? 'Meta' : 'Control'}+${key}` } });
  } else if (key === 'Enter' && focused instanceof HTMLInputElement && takesText(focused)) {
    enterAt = event.timeStamp;
    tell(taken(edited?.field === focused ? edited.aim : aimAt(focused), { action: 'press', value: key }));
  } else if (key === 'Escape') tell({ step: { action: 'press', value: key } });
}

export function startRecorder(): void {
  if (recording) return;
  recording = new AbortController();
  const options = { capture: true, passive: true, signal: recording.signal };
  addEventListener('pointerdown', onPress, options);
  addEventListener('pointerup', onRelease, options);
  addEventListener('click', onKeyClick, options);
  addEventListener('input', onInput, options);
  addEventListener('beforeinput', onBeforeInput, options);
  addEventListener('keydown', onKey, options);
}

export function stopRecorder(): void {
  recording?.abort();
  recording = undefined;
  edited = undefined;
}
