// Follows one row from the moment that it may be sent: the ledger hears first, and the page's answer is read after.
import { toneOfWords } from '#shared/jobs/tone';
import type { Reaction, RowResult } from '#shared/protocol/rows';
import { quote } from '#shared/snapshot/notation';
import { send } from '../../browser/debugger';
import { openDialog } from '../../browser/dialogs';
import { loadOf } from '../../browser/loading';
import { requestsOf } from '../../browser/requests';
import type { Page } from '../../clients/page';
import { steadily } from '../../steps/outcome';
import { settle } from '../../steps/settle';
import { watchOf } from '../../steps/watch';

const pathOf = (url = '') => url.split(/[?#]/, 1)[0];

export class RowWatch {
  readonly #page: Page;
  readonly #hasLedger: boolean;
  #claim: Promise<unknown> | undefined;
  #start: { at: number; documents: number; url: string | undefined; texts: string[] } | undefined;

  constructor(page: Page, hasLedger: boolean) {
    this.#page = page;
    this.#hasLedger = hasLedger;
  }

  /** Returns once the server has on disk that the row is being sent. */
  async claim(): Promise<void> {
    if (this.#hasLedger) await (this.#claim ??= this.#page.call.askJob('sending'));
  }

  /** The server has let the row go again, while the person decides. */
  forgetClaim(): void {
    this.#claim = undefined;
  }

  /** Before each step that may send the row. What the page says after the last of them is what counts. */
  async begin(): Promise<void> {
    const { id } = this.#page.tab;
    const { documents, committedUrl: url } = loadOf(id);
    const [texts] = await Promise.all([
      !openDialog(id) && this.#inFrames((frameId) => this.#watch(frameId)),
      this.claim(),
    ]);
    if (texts || !this.#start) this.#start = { at: Date.now(), documents, url, texts: texts ? texts.flat() : [] };
  }

  /** A dialog that is left open would block the next row. Only a leave-page prompt is left to the server. */
  async closeDialog(): Promise<RowResult['dialog']> {
    const { id } = this.#page.tab;
    const { type, message = '' } = openDialog(id) ?? {};
    if (!type) return undefined;
    const isLeavePrompt = type === 'beforeunload';
    const isQuestion = type !== 'alert';
    // The agent can answer a flow's question itself.
    if (!isLeavePrompt && (this.#hasLedger || !isQuestion)) {
      await send(id, 'Page.handleJavaScriptDialog', { accept: false });
      await settle(this.#page, 'call');
    }
    return { isLeavePrompt, isQuestion, message: quote(message) };
  }

  async read(
    entered: string[],
    dialog: RowResult['dialog'],
  ): Promise<Pick<RowResult, 'arrival' | 'mayHaveSent' | 'reaction'>> {
    const page = this.#page;
    const start = this.#start;
    if (!start) return {};
    const ask = (frameId: number) => page.ask(frameId, 'readReaction', { before: start.texts, entered });
    const parts = await this.#inFrames((frameId) => (frameId === 0 ? steadily(page, () => ask(0)) : ask(frameId)));
    if (parts.length === 0) return { mayHaveSent: true };
    const all = (key: keyof Reaction) => [...new Set(parts.flatMap((part) => part[key]))];
    const said = dialog && !dialog.isQuestion ? dialog.message : undefined;
    const saidAs = (tone: ReturnType<typeof toneOfWords>) =>
      said && toneOfWords(said, entered) === tone ? [said] : [];
    const reaction: Reaction = {
      refusals: [...all('refusals'), ...saidAs('refusal')],
      successes: [...all('successes'), ...saidAs('success')],
      alerts: [...all('alerts'), ...saidAs(undefined)],
      oldRefusals: all('oldRefusals'),
      invalid: all('invalid'),
      unsubmittable: all('unsubmittable'),
      passwords: all('passwords'),
      kept: all('kept'),
      chosen: all('chosen'),
    };
    const { documents, committedUrl } = loadOf(page.tab.id);
    if (documents === start.documents) return { mayHaveSent: true, reaction };
    const load = requestsOf(page.tab.id).findLast(
      ({ type, startedAt }) => type === 'main_frame' && startedAt >= start.at - 1000,
    );
    const arrival = { isRedirected: load?.method !== 'POST', isElsewhere: pathOf(committedUrl) !== pathOf(start.url) };
    return { mayHaveSent: true, reaction, arrival };
  }

  #watch(frameId: number): Promise<string[]> {
    return this.#page.ask(frameId, 'watchMessages', {});
  }

  /** The top frame and those that were acted in. One that has gone has nothing to say. */
  async #inFrames<T>(ask: (frameId: number) => Promise<T>): Promise<T[]> {
    const answers = await Promise.allSettled([...watchOf(this.#page).frameIds].map(ask));
    return answers.flatMap((answer) => (answer.status === 'fulfilled' ? [answer.value] : []));
  }
}
