// Keys made in the page, for when the debugger is refused. The browser does nothing for them, so what it would do is
// done here.
import { editingCommand, type Keystroke } from '#shared/input/keys';
import { allControls } from '../dom/controls';
import { isDisabled } from '../dom/roles';
import { deepActiveElement, matchesCss } from '../dom/tree';
import { isEditable } from './keyboard';
import { modifierKeys } from './synthetic';

const PRESSABLE = 'button, summary, input:is([type=submit], [type=button], [type=reset], [type=image])';

export function insertInPage(text: string): void {
  const init = { inputType: 'insertText', data: text, bubbles: true, cancelable: true, composed: true };
  if (deepActiveElement()?.dispatchEvent(new InputEvent('beforeinput', init)))
    document.execCommand('insertText', false, text);
}

function enter(target: HTMLElement, { modifiers }: Keystroke): void {
  if (matchesCss(target, `${PRESSABLE}, a[href]`)) return target.click();
  if (target instanceof HTMLInputElement) {
    const submitter = [...(target.form?.elements ?? [])].find((control) =>
      matchesCss(control, '[type=submit], [type=image], button:not([type])'),
    );
    if (submitter instanceof HTMLElement) submitter.click();
    else target.form?.requestSubmit();
  } else if (isEditable(target)) {
    document.execCommand(
      target.isContentEditable && !modifiers.includes('Shift') ? 'insertParagraph' : 'insertLineBreak',
    );
  }
}

function tab(target: HTMLElement, { modifiers }: Keystroke): void {
  const stops = allControls().filter(
    (control) =>
      control instanceof HTMLElement && !isDisabled(control) && (control.tabIndex >= 0 || control.isContentEditable),
  );
  const next = stops.at((stops.indexOf(target) + (modifiers.includes('Shift') ? -1 : 1)) % stops.length);
  if (next instanceof HTMLElement) next.focus();
}

const CARET_MOVES: Record<string, [direction: string, unit: string]> = {
  ArrowLeft: ['left', 'character'],
  ArrowRight: ['right', 'character'],
  ArrowUp: ['backward', 'line'],
  ArrowDown: ['forward', 'line'],
  Home: ['backward', 'lineboundary'],
  End: ['forward', 'lineboundary'],
};

function doDefault(target: HTMLElement, stroke: Keystroke): void {
  const { key, text, modifiers } = stroke;
  const command = editingCommand(stroke) ?? { Backspace: 'delete', Delete: 'forwardDelete' }[key];
  const move = CARET_MOVES[key];
  if (command) document.execCommand(command);
  else if (key === 'Enter' && text) enter(target, stroke);
  else if (key === 'Tab') tab(target, stroke);
  else if (key === 'Escape') target.closest<HTMLDialogElement>('dialog:modal')?.close();
  else if (key === ' ' && matchesCss(target, `${PRESSABLE}, [type=checkbox], [type=radio]`)) target.click();
  else if (move && isEditable(target)) getSelection()?.modify(modifiers.includes('Shift') ? 'extend' : 'move', ...move);
  else if (text && isEditable(target)) insertInPage(text);
}

/** Gives false when the page cancelled the key. Otherwise `act` runs before the key goes up. */
export function fireKey(target: () => Element, stroke: Keystroke, act?: () => void): boolean {
  const { key, code, keyCode, text, modifiers } = stroke;
  const fire = (type: string, which: number) => {
    const init = {
      key,
      code,
      keyCode: which,
      which,
      charCode: type === 'keypress' ? which : 0,
      ...modifierKeys(modifiers),
    };
    const event = new KeyboardEvent(type, { ...init, bubbles: true, cancelable: true, composed: true, view: window });
    return target().dispatchEvent(event);
  };
  const allowed = fire('keydown', keyCode) && (!text || fire('keypress', text.charCodeAt(0)));
  if (allowed) act?.();
  fire('keyup', keyCode);
  return allowed;
}

export function pressInPage(stroke: Keystroke): void {
  const focused = () => deepActiveElement() ?? document.documentElement;
  fireKey(focused, stroke, () => {
    const target = focused();
    if (target instanceof HTMLElement) doDefault(target, stroke);
  });
}
