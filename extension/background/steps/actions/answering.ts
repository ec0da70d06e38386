import { PillionError } from '#shared/protocol/errors';
import { quote } from '#shared/snapshot/notation';
import { send } from '../../browser/debugger';
import { openDialog } from '../../browser/dialogs';
import { setLoadPhase } from '../../browser/loading';
import { untilTab } from '../../browser/watched-tabs';
import { guarded } from '../../guard/gate';
import { acting } from '../watch';
import type { Action } from './action';

/** A dialog may be raised by a timer or a response a little after the step that causes it. */
const DIALOG_MS = 2000;

export function answering(accept: boolean): Action {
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
