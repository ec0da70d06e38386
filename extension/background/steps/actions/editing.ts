// The actions on a part of a field's text: replace, select and paste.
import type { Edit } from '#messages/fields';
import markdownLibrary from '../../../content/fields/editors/markdown-library?script&iife';
import { onContentEvent } from '../../browser/content-events';
import { guarded } from '../../guard/gate';
import { showTarget } from '../../person/presence';
import { setField } from '../set';
import { acting } from '../watch';
import { type Action, find, focusOf } from './action';
import { focusedIn } from './entering';

const DOING = { replace: 'Edit', select: 'Select in', paste: 'Paste into' };

export function editing(action: Edit['action']): Action {
  return async (page, step) => {
    // With no target, a paste goes to the focus, and text is looked for in every field of the page.
    const { node, label, partial } =
      step.target === undefined && action === 'paste'
        ? { ...(await focusedIn(page)), label: 'the page', partial: false }
        : await find(page, { target: 'css=body', ...step }, 'set');
    showTarget(page, node, `${DOING[action]} ${label}`);
    const { value = '' } = step;
    const result = await guarded(page, { kind: 'set', node, partial, value }, () =>
      acting(page, node, () => setField(page, node, { value, edit: { action, find: step.find ?? '' } })),
    );
    focusOf(page.tab).lastSet = node;
    return { ...result, form: { near: node, insisted: action !== 'select' } };
  };
}

export function startEditing(): void {
  onContentEvent('loadMarkdown', async (_, { tabId, frameId }) => {
    const target = { tabId, frameIds: [frameId] };
    await chrome.scripting.executeScript({ target, files: [markdownLibrary], injectImmediately: true });
  });
}
