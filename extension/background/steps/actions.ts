// What each action does. Whatever can send something goes through `guarded`.
import type { Click } from '#messages/act';
import { chordName, keystrokesOf, parseChord, parseModifiers } from '#shared/input/keys';
import { parseDirection } from '#shared/input/steps';
import { PillionError } from '#shared/protocol/errors';
import type { NodeId } from '#shared/snapshot/marks';
import { quote } from '#shared/snapshot/notation';
import type { Step } from '#shared/tools/acting';
import { send } from '../browser/debugger';
import { openDialog } from '../browser/dialogs';
import { setLoadPhase } from '../browser/loading';
import { sendMouse } from '../browser/real-input';
import { poll, sleep } from '../browser/time';
import { untilTab } from '../browser/watched-tabs';
import type { Page } from '../clients/page';
import { guarded } from '../guard/gate';
import { resolveSecrets } from '../guard/secrets';
import { showTarget } from '../person/presence';
import { isShown, type Located, locate } from '../targets/locate';
import { viewOf } from '../view/scoped';
import { drag } from './drag';
import { hasRealInput } from './input-mode';
import { focusedIn, pressKeys } from './keyboard';
import { goTo, parseDestination } from './navigation';
import { aim, clickNode, hoverIfPossible, hoverNode, PLAIN_CLICK } from './pointer';
import { setField } from './set';
import { REPLY_RESERVE_MS } from './settle';
import { acting } from './watch';

const WAIT_MS = 10_000;
/** A dialog may be raised by a timer or a response a little after the step that causes it. */
const DIALOG_MS = 2000;
const WHEEL_PX = 500;

export interface StepResult {
  /** A line for the outcome. */
  note?: string;
  /** The field or button worked on, and whether that fills or submits its form. */
  form?: { near: NodeId; insisted: boolean };
}

/** `readTokens` is this step's share of the reply. */
type Action = (page: Page, step: Step, readTokens: number) => Promise<StepResult>;

function find(page: Page, step: Step, purpose: 'click' | 'set' | 'read'): Promise<Located> {
  const reveal = (node: NodeId) => hoverIfPossible(page, node);
  return locate(page, {
    target: step.target ?? '',
    in: step.in,
    purpose,
    timeoutMs: step.timeout || undefined,
    reveal,
  });
}

function partialNote({ partial, label }: Located): string | undefined {
  return partial ? `matched ${label}` : undefined;
}

function clicking(how: Partial<Click>): Action {
  return async (page, step) => {
    const click = { ...PLAIN_CLICK, ...how, modifiers: parseModifiers(step.value ?? '') };
    const located = await find(page, step, 'click');
    const { node, label, partial, point } = located;
    // Before the guard, so that the person is never asked about a button that cannot be pressed.
    const { submits } = await aim(page, node, 'check', point);
    showTarget(page, node, `Click ${label}`);
    await guarded(page, { kind: 'click', node, partial, button: click.button, count: click.count }, () =>
      acting(page, node, () => clickNode(page, node, click, point)),
    );
    return { note: point ? `at ${label}` : partialNote(located), form: { near: node, insisted: submits } };
  };
}

const hover: Action = async (page, step) => {
  const located = await find(page, step, 'click');
  showTarget(page, located.node, `Hover ${located.label}`);
  await acting(page, located.node, () => hoverNode(page, located.node, located.point));
  return { note: partialNote(located) };
};

const set: Action = async (page, step) => {
  const located = await find(page, step, 'set');
  const { node, label, partial } = located;
  const { value, values, files } = step;
  const resolve = (text: string) => resolveSecrets(page, node, text);
  const wanted = {
    value: value && (await resolve(value)),
    values: values && (await Promise.all(values.map(resolve))),
    files,
  };
  showTarget(page, node, `Set ${label}`);
  const note = await guarded(page, { kind: 'set', node, partial, value, values, files }, () =>
    acting(page, node, () => setField(page, node, wanted)),
  );
  return { note, form: { near: node, insisted: true } };
};

/** Gives the step's target the focus, by a click if it takes none itself. */
async function focusTarget(page: Page, step: Step): Promise<void> {
  if (step.target === undefined) return;
  const { node, label, partial, point } = await find(page, step, step.action === 'type' ? 'set' : 'click');
  showTarget(page, node, `${step.action === 'type' ? 'Type in' : 'Press on'} ${label}`);
  if (partial && step.action === 'press')
    throw new PillionError('not_found', `Only ${label} partly matches. Give its ref or its whole label.`);
  if (!point && (await acting(page, node, () => page.ask(node, 'focus', { node })))) return;
  await guarded(page, { kind: 'click', node, partial }, () =>
    acting(page, node, () => clickNode(page, node, PLAIN_CLICK, point)),
  );
}

const type: Action = async (page, step) => {
  await focusTarget(page, step);
  const { node, isEditable } = await focusedIn(page);
  const written = step.value ?? '';
  const text = await resolveSecrets(page, node, written);
  await guarded(page, { kind: 'type', text: written, node }, () =>
    acting(page, node, () => pressKeys(page, node, keystrokesOf(text))),
  );
  if (!isEditable) return { note: 'no text field had the focus, so the keys went to the page' };
  if (!/[\n\t]/.test(text)) await page.ask(node, 'checkTyped', { node, text });
  return { form: { near: node, insisted: text.includes('\n') } };
};

const press: Action = async (page, step) => {
  const stroke = parseChord(step.value ?? '');
  await focusTarget(page, step);
  const { node, submits } = await focusedIn(page);
  await guarded(page, { kind: 'press', chord: chordName(stroke), node }, () =>
    acting(page, node, () => pressKeys(page, node, [stroke])),
  );
  return { form: { near: node, insisted: submits && stroke.key === 'Enter' } };
};

const scroll: Action = async (page, step) => {
  const direction = step.value === undefined ? undefined : parseDirection(step.value);
  const located = step.target === undefined ? undefined : await find(page, step, 'read');
  const frame =
    located && direction
      ? (await page.frames()).find(({ owner, blocked }) => owner === located.node && !blocked)
      : undefined;
  const node = frame ? undefined : located?.node;
  const where = node ?? frame?.frameId ?? 0;
  const note = await acting(page, where, () => page.ask(where, 'scroll', { node, direction }));
  if (note || !located || !(await hasRealInput(page)))
    return { note: note ?? 'did not scroll: the whole page is in view' };
  // Maps, canvases and editors scroll themselves, on the wheel.
  const { point } = await aim(page, located.node, 'hover', located.point);
  const delta = /up|top|left/.test(direction ?? '') ? -WHEEL_PX : WHEEL_PX;
  const deltas =
    direction === 'left' || direction === 'right' ? { deltaX: delta, deltaY: 0 } : { deltaX: 0, deltaY: delta };
  await acting(page, where, () => sendMouse(page.tab.id, { type: 'mouseWheel', ...point, ...deltas }));
  return { note: 'no scroller is there, so the wheel was turned over it' };
};

const dragging: Action = async (page, step) => {
  const source = await find(page, step, 'click');
  const destination = await find(page, { action: 'drag', target: step.to, timeout: step.timeout }, 'read');
  showTarget(page, source.node, `Drag ${source.label}`);
  await guarded(page, { kind: 'drag', node: source.node, to: destination.node }, () =>
    acting(page, source.node, () => drag(page, source, destination)),
  );
  return { note: partialNote(source) ?? partialNote(destination) };
};

function waiting(forPresence: boolean): Action {
  return async (page, { target, in: container, value, timeout }) => {
    const { signal, deadline } = page.call;
    const ms = Math.min(timeout || WAIT_MS, deadline - Date.now() - 2 * REPLY_RESERVE_MS);
    if (target === undefined && value === undefined) return sleep(ms, signal).then(() => ({}));
    const isMet = async () => {
      if (value !== undefined && (await page.info()).url.includes(value) !== forPresence) return undefined;
      return target === undefined || (await isShown(page, { target, in: container })) === forPresence || undefined;
    };
    if (await poll(isMet, ms, signal)) return {};
    const what =
      target === undefined
        ? `"${quote(value ?? '', 80)}" is ${forPresence ? 'not' : 'still'} in the address (for text on the page, give target)`
        : `"${quote(target, 80)}" is ${forPresence ? 'not' : 'still'} there`;
    throw new PillionError(
      'timeout',
      `After ${Math.round(ms / 100) / 10} s, ${what}. Wait again, or look at the page.`,
    );
  };
}

function answering(accept: boolean): Action {
  return async (page, { value, timeout }) => {
    const { tab, call } = page;
    await untilTab(tab.id, () => openDialog(tab.id) !== undefined, timeout || DIALOG_MS, call.signal);
    const dialog = openDialog(tab.id);
    if (!dialog)
      throw new PillionError(
        'not_found',
        'No native dialog is open. A dialog that the page draws is answered by clicking its button.',
      );
    const promptText = value ?? dialog.defaultPrompt;
    const answer = () =>
      acting(page, 0, async () => {
        if (accept && dialog.type === 'beforeunload') setLoadPhase(tab.id, 'asked');
        await send(tab.id, 'Page.handleJavaScriptDialog', { accept, promptText });
      });
    await (accept ? guarded(page, { kind: 'accept', dialog }, answer) : answer());
    return {
      note: `${accept ? 'accepted' : 'dismissed'} ${dialog.type === 'beforeunload' ? 'the leave-page prompt' : `the ${dialog.type} "${quote(dialog.message, 200)}"`}`,
    };
  };
}

export const ACTIONS: Record<Step['action'], Action> = {
  click: clicking({}),
  double_click: clicking({ count: 2 }),
  right_click: clicking({ button: 'right' }),
  hover,
  set,
  type,
  press,
  scroll,
  drag: dragging,
  wait: waiting(true),
  wait_gone: waiting(false),
  accept: answering(true),
  dismiss: answering(false),
  async navigate(page, { value = '' }) {
    await goTo(page, parseDestination(value, (await page.info()).url));
    return {};
  },
  async read(page, step, readTokens) {
    return { note: await viewOf(page, (await find(page, step, 'read')).node, readTokens) };
  },
};
