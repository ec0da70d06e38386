// The actions on a part of a field's text: replace, select and paste.
import type { Edit } from '#messages/fields';
import { hasCode } from '#shared/protocol/errors';
import type { Step } from '#shared/tools/acting';
import markdownLibrary from '../../../content/fields/editors/markdown-library?script&iife';
import { onContentEvent } from '../../browser/content-events';
import { poll } from '../../browser/time';
import type { Page } from '../../clients/page';
import { guarded } from '../../guard/gate';
import { showTarget } from '../../person/presence';
import type { Located } from '../../targets/locate';
import { setField } from '../set';
import { acting } from '../watch';
import { type Action, type ActionResult, find, focusOf } from './action';
import { focusedIn } from './entering';

const DOING = { replace: 'Edit', select: 'Select in', paste: 'Paste into' };
/** An editor is often drawn some seconds after its page has loaded. */
const EDITOR_MS = 5000;

type Field = Pick<Located, 'node' | 'label' | 'partial'>;

async function edit(
  page: Page,
  action: Edit['action'],
  step: Step,
  { node, label, partial }: Field,
): Promise<ActionResult> {
  showTarget(page, node, `${DOING[action]} ${label}`);
  const { value = '' } = step;
  const result = await guarded(page, { kind: 'set', node, partial, value }, () =>
    acting(page, node, () => setField(page, node, { value, edit: { action, find: step.find ?? '' } })),
  );
  focusOf(page.tab).lastSet = node;
  return { ...result, form: { near: node, insisted: action !== 'select' } };
}

/** Looks for the text in every field of the page. As with a target, it may take a moment to appear. */
async function editWherever(page: Page, action: Edit['action'], step: Step): Promise<ActionResult> {
  const attempt = async (isLast: boolean) =>
    edit(page, action, step, await find(page, { ...step, target: 'css=body' }, 'set')).catch((error: unknown) => {
      if (isLast || !hasCode(error, 'not_found')) throw error;
      return undefined;
    });
  return (await poll(attempt, step.timeout || EDITOR_MS, page.call.signal)) ?? {};
}

export function editing(action: Edit['action']): Action {
  return async (page, step) => {
    if (step.target !== undefined) return edit(page, action, step, await find(page, step, 'set'));
    if (action !== 'paste') return editWherever(page, action, step);
    return edit(page, action, step, { ...(await focusedIn(page)), label: 'the page', partial: false });
  };
}

export function startEditing(): void {
  onContentEvent('loadMarkdown', async (_, { tabId, frameId }) => {
    const target = { tabId, frameIds: [frameId] };
    await chrome.scripting.executeScript({ target, files: [markdownLibrary], injectImmediately: true });
  });
}
