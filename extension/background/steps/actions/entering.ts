import { chordName, keystrokesOf, parseChord } from '#shared/input/keys';
import { hasCode } from '#shared/protocol/errors';
import { homeOf } from '#shared/snapshot/marks';
import type { Step } from '#shared/tools/acting';
import type { Page } from '../../clients/page';
import { guarded } from '../../guard/gate';
import { checkSecretsToType, resolveSecrets } from '../../guard/secrets';
import { showTarget } from '../../person/presence';
import { focusedIn, pressKeys } from '../keyboard';
import { clickNode, PLAIN_CLICK } from '../pointer';
import { setField } from '../set';
import { acting } from '../watch';
import { type Action, find, lastSet } from './action';

export const set: Action = async (page, step) => {
  const { node, label, partial } = await find(page, step, 'set');
  showTarget(page, node, `Set ${label}`);
  const { value, values, files } = step;

  const note = await guarded(page, { kind: 'set', node, partial, value, values, files }, () =>
    acting(page, node, () => setField(page, node, { value, values, files })),
  );
  lastSet.set(page.tab, node);
  return { note, form: { near: node, insisted: true } };
};

async function returnToLastSet(page: Page): Promise<void> {
  const node = lastSet.get(page.tab);
  if (node && (await focusedIn(page)).isNothing) await page.ask(node, 'focus', { node }).catch(() => {});
}

/** Gives the step's target the focus, by a click if it takes none itself. Says whether it matched only in part. */
async function focusTarget(page: Page, step: Step): Promise<boolean> {
  if (step.target === undefined) return returnToLastSet(page).then(() => false);
  const { node, label, partial, point } = await find(page, step, step.action === 'type' ? 'set' : 'click');
  showTarget(page, node, `${step.action === 'type' ? 'Type in' : 'Press on'} ${label}`);

  if (!point && (await acting(page, node, () => page.ask(node, 'focus', { node })))) return partial;
  await guarded(page, { kind: 'click', node, partial }, () =>
    acting(page, node, () => clickNode(page, node, PLAIN_CLICK, point)),
  );
  return partial;
}

/** A code box or a palette that goes away on its last key has taken the text. */
function unlessTakenAway(error: unknown): void {
  if (!hasCode(error, 'stale_ref', 'dialog_open', 'unknown_outcome')) throw error;
}

export const type: Action = async (page, step) => {
  const partial = await focusTarget(page, step);
  const { node, isEditable } = await focusedIn(page);
  const written = step.value ?? '';
  checkSecretsToType(written);
  const text = await resolveSecrets(page, homeOf(node).frameId, written);
  await guarded(page, { kind: 'type', text: written, node, partial }, () =>
    acting(page, node, () => pressKeys(page, node, keystrokesOf(text))),
  );
  if (!isEditable) return { note: 'no text field had the focus, so the keys went to the page' };
  if (!/[\n\t]/.test(text)) await page.ask(node, 'checkTyped', { node, text }).catch(unlessTakenAway);
  return { form: { near: node, insisted: text.includes('\n') } };
};

export const press: Action = async (page, step) => {
  const stroke = parseChord(step.value ?? '');
  const partial = await focusTarget(page, step);
  const { node, submits } = await focusedIn(page);
  await guarded(page, { kind: 'press', chord: chordName(stroke), node, partial }, () =>
    acting(page, node, () => pressKeys(page, node, [stroke])),
  );
  return { form: { near: node, insisted: submits && stroke.key === 'Enter' } };
};
