// Trusted pointer and key events, through the debugger. Points are in the top viewport's CSS pixels.
import type { Protocol } from 'devtools-protocol';
import type { Click, Point } from '#messages/act';
import { editingCommand, type Keystroke, type Modifier } from '#shared/input/keys';
import { asAgentInput } from './agent-input';
import { send } from './debugger';
import { unlessDialog } from './dialogs';

const MODIFIER_BITS: Record<Modifier, number> = { Alt: 1, Control: 2, Meta: 4, Shift: 8 };
const BUTTON_BITS = { left: 1, right: 2 };

function bitsOf(modifiers: Modifier[]): number {
  return modifiers.reduce((bits, modifier) => bits | MODIFIER_BITS[modifier], 0);
}

async function input(tabId: number, events: () => Promise<unknown>): Promise<void> {
  await asAgentInput(tabId, () => unlessDialog(tabId, events));
}

export function sendMouse(tabId: number, event: Protocol.Input.DispatchMouseEventRequest): Promise<void> {
  return input(tabId, () => send(tabId, 'Input.dispatchMouseEvent', event));
}

export function sendDrag(tabId: number, event: Protocol.Input.DispatchDragEventRequest): Promise<void> {
  return input(tabId, () => send(tabId, 'Input.dispatchDragEvent', event));
}

export async function sendClick(tabId: number, point: Point, { button, count, modifiers }: Click): Promise<void> {
  const common = { ...point, modifiers: bitsOf(modifiers) };
  // A move alone is acknowledged at the next frame; the press behind it flushes it at once.
  sendMouse(tabId, { type: 'mouseMoved', ...common }).catch(() => {});
  for (let clickCount = 1; clickCount <= count; clickCount++) {
    // Sent together, so that a dialog opened by the press cannot leave the button down.
    await Promise.all([
      sendMouse(tabId, {
        type: 'mousePressed',
        ...common,
        button,
        buttons: BUTTON_BITS[button],
        clickCount,
        force: 0.5,
      }),
      sendMouse(tabId, { type: 'mouseReleased', ...common, button, buttons: 0, clickCount }),
    ]);
  }
}

export function sendKey(tabId: number, stroke: Keystroke): Promise<void> {
  const { key, code, keyCode, text, modifiers } = stroke;
  const common = { key, code, windowsVirtualKeyCode: keyCode, modifiers: bitsOf(modifiers) };
  // macOS handles editing shortcuts in its menus, which the debugger's keys never reach.
  const command = editingCommand(stroke);
  return input(tabId, () =>
    Promise.all([
      send(tabId, 'Input.dispatchKeyEvent', {
        type: text ? 'keyDown' : 'rawKeyDown',
        ...common,
        text,
        commands: command ? [command] : undefined,
      }),
      send(tabId, 'Input.dispatchKeyEvent', { type: 'keyUp', ...common }),
    ]),
  );
}

export function sendText(tabId: number, text: string): Promise<void> {
  return input(tabId, () => send(tabId, 'Input.insertText', { text }));
}
