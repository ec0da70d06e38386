import type { ActApi } from '#messages/act';
import type { ResultOf } from '#messages/rpc';
import { chordName, keystrokesOf, parseChord, splitChords } from '#shared/input/keys';
import { hasCode, PillionError } from '#shared/protocol/errors';
import { homeOf } from '#shared/snapshot/marks';
import type { Step } from '#shared/tools/acting';
import { poll } from '../../browser/time';
import type { Page } from '../../clients/page';
import { guarded } from '../../guard/gate';
import { checkSecretsToType, resolveSecrets } from '../../guard/secrets';
import { showTarget } from '../../person/presence';
import { awaitTurn } from '../../person/turn';
import { withInput } from '../input/choose';
import { type Input, PLAIN_CLICK } from '../input/input';
import { setField } from '../set';
import { REPLY_RESERVE_MS, settle } from '../settle';
import { acting } from '../watch';
import { type Action, find, focusOf, noteRest } from './action';

/** How long the focus gets to reach a field that the last click or key is opening. */
const FOCUS_MS = 1000;

type Focused = ResultOf<ActApi['focused']>;

export const set: Action = async (page, step) => {
  const { node, partial } = await find(page, step, 'set');
  showTarget(page, node, 'Set');
  const { value, values, markdown, files } = step;
  const result = await guarded(page, { kind: 'set', node, partial, value, values, files }, () =>
    setField(page, node, { value, values, files, ...(markdown !== undefined && { markdown }) }),
  );
  focusOf(page.tab).lastSet = node;
  return { ...result, form: { near: node, insisted: true } };
};

/** The focused element, in whichever frame it is. */
export async function focusedIn(page: Page): Promise<Focused> {
  let focused = await page.ask(0, 'focused', {});
  while (focused.isFrame) {
    const { node } = focused;
    const frame = (await page.frames()).find(({ owner }) => owner === node);
    if (frame?.blocked) throw new PillionError('not_allowed', frame.blocked);
    if (!frame) throw new PillionError('unsupported', 'The focus is in a frame that cannot be read. Give a target.');
    focused = await page.ask(frame.frameId, 'focused', {});
  }
  return focused;
}

async function focusedForText(page: Page): Promise<Focused> {
  const probe = async (isLast: boolean) => {
    const focused = await focusedIn(page);
    return focused.takesText || isLast ? focused : undefined;
  };
  return (await poll(probe, FOCUS_MS, page.call.signal)) as Focused;
}

async function returnToLastSet(page: Page): Promise<void> {
  const node = focusOf(page.tab).lastSet;
  if (node && (await focusedIn(page)).isNothing) await page.ask(node, 'focus', { node }).catch(() => {});
}

/** Gives the step's target the focus, by a click if it takes none itself. Says whether it matched only in part. */
async function focusTarget(page: Page, step: Step): Promise<boolean> {
  if (step.target === undefined) return returnToLastSet(page).then(() => false);
  const located = await find(page, step, step.action === 'type' ? 'set' : 'click');
  const { node, partial, point } = located;
  showTarget(page, node, step.action === 'type' ? 'Type in' : 'Press on');
  if (!point && (await acting(page, node, () => page.ask(node, 'focus', { node })))) return partial;
  await withInput(page, { kind: 'click', node, partial }, (input) => input.click(located, PLAIN_CLICK));
  return partial;
}

/** A code box or a palette that goes away on its last key has taken the text. */
function unlessTakenAway(error: unknown): void {
  if (!hasCode(error, 'stale_ref', 'dialog_open', 'unknown_outcome')) throw error;
}

async function typeKeys(page: Page, input: Input, start: Focused, text: string, isSecret: boolean): Promise<void> {
  const characters = Array.from(text.replace(/\r\n?/g, '\n'));
  const strokes = keystrokesOf(text);
  let { frameId } = homeOf(start.node);
  let typed = 0;
  try {
    for (const stroke of strokes) {
      await awaitTurn(page);
      if (page.call.deadline - Date.now() < REPLY_RESERVE_MS)
        throw new PillionError('timeout', "The call's time ran out.");
      // Tab leads on to a button, and the guard has judged the Enter that presses it.
      const leadsOn = strokes[typed - 1]?.key === 'Tab' && (stroke.key === 'Tab' || stroke.key === 'Enter');
      if (!(await input.press(frameId, stroke, !leadsOn))) {
        const { node, label } = await focusedForText(page);
        // A secret was checked against one frame's site alone.
        if (!isSecret) ({ frameId } = homeOf(node));
        if (!(await input.press(frameId, stroke, true)))
          throw new PillionError('rejected', `The focus left the field for ${label}, so the rest was not typed.`);
      }
      typed++;
    }
  } catch (error) {
    if (!(error instanceof PillionError) || typed === 0 || isSecret) throw error;
    if (hasCode(error, 'paused', 'timeout') && !page.call.signal.aborted)
      noteRest(page, { action: 'type', value: characters.slice(typed).join('') });
    error.message += ` ${typed} of ${strokes.length} characters were typed.`;
    throw error;
  }
}

export const type: Action = async (page, step) => {
  const written = step.value ?? '';
  checkSecretsToType(written);
  const partial = await focusTarget(page, step);
  const focused = await (written.startsWith('\t') ? focusedIn(page) : focusedForText(page));
  const { node, label } = focused;
  if (!focused.takesText && !written.startsWith('\t')) {
    throw new PillionError(
      'not_found',
      `No field has the focus: it is on ${label}. Nothing was typed. Give a field as target, or use press for the page's shortcuts.`,
    );
  }
  const text = await resolveSecrets(page, homeOf(node).frameId, written);
  await withInput(page, { kind: 'type', text: written, node, partial }, (input) =>
    typeKeys(page, input, focused, text, text !== written),
  );
  if (!/[\n\t]/.test(text)) await page.ask(node, 'checkTyped', { node, text }).catch(unlessTakenAway);
  return { form: { near: node, insisted: text.includes('\n') } };
};

export const press: Action = async (page, step) => {
  const chords = splitChords(step.value ?? '');
  const partial = await focusTarget(page, step);
  let form: { near: string; insisted: boolean } | undefined;
  for (const [index, chord] of chords.entries()) {
    if (index > 0) {
      noteRest(page, { action: 'press', value: chords.slice(index).join(' ') });
      // Editors learn of a moved caret only in a later task.
      await settle(page, 'step');
      await awaitTurn(page);
    }
    const stroke = parseChord(chord);
    const { node, submits } = await focusedIn(page);
    await withInput(page, { kind: 'press', chord: chordName(stroke), node, partial }, (input) => {
      noteRest(page, undefined);
      return input.press(homeOf(node).frameId, stroke);
    });
    form = { near: node, insisted: submits && stroke.key === 'Enter' };
  }
  noteRest(page, undefined);
  return { form };
};
