import { EDITOR_SELECTOR, EDITOR_TEXT_EVENT } from '#messages/read';
import type { Page } from '../../clients/page';
import { tellPageWorld } from '../../network/page-world';

/** Has the frame's code editors hand their whole text to the content script. Failing that, the drawn lines are read. */
export function askEditorsForText({ tab }: Page, frameId: number): Promise<void> {
  const params = { selector: EDITOR_SELECTOR, eventName: EDITOR_TEXT_EVENT };
  return tellPageWorld({ tabId: tab.id, frameId }, 'handOverEditorText', params);
}
