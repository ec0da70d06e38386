// What the browser itself is asking the person, and what it was kept from showing. Only the person can answer these.
import type { BrowserPrompt } from '#messages/page-world';
import { loadOf } from '../browser/loading';
import { requestsOf } from '../browser/requests';
import { perTab, tabActivity } from '../browser/watched-tabs';
import { pageNotices } from './page-world';

const QUESTIONS = new Map<BrowserPrompt, string>([
  ['location', 'for permission to give the page their location (emulate in toolbox can supply one)'],
  ['notifications', 'for permission to show notifications'],
  ['camera', 'for permission to use the camera or microphone'],
  ['screen', 'which screen to share'],
  ['clipboard', 'for permission to read the clipboard (the paste action needs none)'],
  ['passkey', 'for a passkey or security key'],
  ['device', 'to connect a device'],
  ['file', 'to choose a file or folder'],
  ['payment', 'to confirm a payment'],
  ['share', 'where to share something'],
]);
const PRINT_SKIPPED = 'note: the page asked to print, which was skipped; pdf in toolbox saves it';

/** The notes that no reply has given yet, each with the count of the document that it is about. */
const untoldOf = perTab(() => new Map<string, number>());

const asking = (question: string) =>
  `note: the browser is asking the person ${question}. Pillion cannot answer: if the task needs it, use ask_user in toolbox.`;

export function startBrowserPrompts(): void {
  pageNotices.on(({ tabId, notice }) => {
    const untold = untoldOf(tabId);
    const { documents } = loadOf(tabId);
    if (notice.kind === 'print') untold.set(PRINT_SKIPPED, documents);
    // A page can forge a notice, so it only ever picks among these words.
    const question = notice.kind === 'prompt' && QUESTIONS.get(notice.prompt);
    if (question && notice.isOpen) untold.set(asking(question), documents);
    else if (question) untold.delete(asking(question));
    tabActivity.emit(tabId);
  });
}

export function notePrintWindow(tabId: number): void {
  untoldOf(tabId).set(asking('to print this page, which is stopped until they answer'), loadOf(tabId).documents);
}

/** Lines for the reply that is being made. A request for a password is told for as long as it holds the page up. */
export function takePromptNotes(tabId: number): string[] {
  const untold = untoldOf(tabId);
  const notes = [...untold].flatMap(([note, documents]) => (documents === loadOf(tabId).documents ? note : []));
  untold.clear();
  const waiting = requestsOf(tabId).find(
    ({ asksPassword, respondedAt, endedAt }) => asksPassword && !respondedAt && !endedAt,
  );
  return waiting ? [...notes, asking(`for a name and password for ${new URL(waiting.url).host}`)] : notes;
}
