// The worker's side of a question that the person answers by clicking an element.
import { notifyFrame } from '../browser/notify-frame';
import { answerRequest, pointsIn, requestsChanged, unanswered } from './requests';
import { nextChange } from './waiting';

const POLL_MS = 20_000;

const questionIn = (tabId: number) => unanswered().find((request) => pointsIn(request, tabId));

export async function stillPicking(tabId: number): Promise<boolean> {
  if (questionIn(tabId)) await nextChange(requestsChanged, Date.now() + POLL_MS);
  return questionIn(tabId) !== undefined;
}

export function notePicked(tabId: number, label: string): void {
  const question = questionIn(tabId);
  if (question) answerRequest(question.id, { choice: 'yes', picked: label, text: question.draft });
}

/** A new document in the tab must keep the person's click from the page as the old one did. */
export function resumePicking(frame: { tabId: number; frameId: number }): void {
  if (questionIn(frame.tabId)) void notifyFrame(frame, 'startPicking', {});
}
