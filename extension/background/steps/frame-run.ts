// Hands a run of `set` steps to their frame in one message. The frame reports each as it goes, so that the account
// stays true if the page navigates or opens a dialog in the middle.
import type { RunEvent, RunStep } from '#messages/runner';
import type { Failure } from '#shared/protocol/errors';
import { homeOf } from '#shared/snapshot/marks';
import { parseTarget } from '#shared/targets/parse';
import type { Step } from '#shared/tools/acting';
import { DocumentGone } from '../browser/content-script';
import { loadOf } from '../browser/loading';
import { notifyFrame } from '../browser/notify-frame';
import { scoped } from '../browser/time';
import { tabActivity, untilTab } from '../browser/watched-tabs';
import type { Page } from '../clients/page';
import { guardedRun } from '../guard/run';
import { showTarget } from '../person/presence';
import { runStateChanged } from '../person/run-state';
import { lastUsedAt } from '../person/takeover';
import { type ActionResult, focusOf } from './actions/action';
import { expectRecheck } from './set';
import { hasPendingWork, REPLY_RESERVE_MS } from './settle';
import { noteInput, watchOf } from './watch';

/** More steps than this are sent in several runs, since a run that ends early has sent the rest for nothing. */
const LONGEST_RUN = 100;
const NEWS_MS = 150;

interface RunListener {
  /** `offset` counts from the first step of the run. */
  begin(offset: number): void;
  end(result: ActionResult): void;
  fail(failure: Failure): void;
}

export class FrameRuns {
  readonly #page: Page;
  /** Once the page has shown other frames, a label may be in any of them, and only the worker can tell. */
  #hasFrames = false;

  constructor(page: Page) {
    this.#page = page;
  }

  /** Does the first of `steps` and as many more as it can. Gives false if the first is one for the worker. */
  async run(steps: Step[], listener: RunListener): Promise<boolean> {
    const page = this.#page;
    const planned = this.#plan(steps);
    if (planned.length === 0) return false;
    let hasBegun = false;
    const onProgress = (events: RunEvent[]) => {
      hasBegun = true;
      for (const event of events) this.#hear(event, listener);
    };
    try {
      const texts = planned.flatMap(({ wanted }) =>
        Object.values(wanted)
          .flat()
          .filter((text) => typeof text === 'string'),
      );
      await guardedRun(page, texts, (terms) =>
        scoped(async (ended) => {
          const id = crypto.randomUUID();
          const halt = this.#haltWhenNeeded(id, ended);
          const endsAt = page.call.deadline - 2 * REPLY_RESERVE_MS;
          const request = { id, steps: planned, terms, endsAt, isFirst: !watchOf(page).editedFrames.has(0) };
          const sentAt = Date.now();
          const { hasFrames, hasStartedRequest } = await page
            .ask(0, 'runSets', request, onProgress)
            .catch((error: unknown) => {
              // A run that was given up on, as it is for a dialog, must not go on when the page does.
              halt();
              throw error;
            });
          this.#hasFrames ||= hasFrames;
          // The frame's answer can outrun the browser's news of the request that the next field is to wait for.
          const isKnown = () => watchOf(page).requests.some(({ startedAt }) => startedAt >= sentAt);
          if (hasStartedRequest) await untilTab(page.tab.id, isKnown, NEWS_MS, page.call.signal);
        }),
      );
    } catch (error) {
      // The worker's own search waits for the next document.
      if (hasBegun || !(error instanceof DocumentGone)) throw error;
    }
    return hasBegun;
  }

  #hear(event: RunEvent, listener: RunListener): void {
    const page = this.#page;
    if (event.kind === 'began') {
      listener.begin(event.offset);
      if (page.call.step) page.call.step.result.target = event.locator;
      showTarget(page, event.node, 'Set');
      expectRecheck(page, 0);
      watchOf(page).editedFrames.add(0);
      return noteInput(page, 'began');
    }
    noteInput(page, 'ended');
    if (event.kind === 'failed') return listener.fail(event.failure);
    focusOf(page.tab).lastSet = event.node;
    listener.end({ ...event.said, form: { near: event.node, insisted: true } });
  }

  #plan(steps: Step[]): RunStep[] {
    const planned: RunStep[] = [];
    for (const { action, target = '', in: within, value, values, markdown, files } of steps.slice(0, LONGEST_RUN)) {
      const mayHoldSecret = [value, markdown, ...(values ?? [])].some((text) => text?.includes('{{'));
      if (action !== 'set' || files || mayHoldSecret) break;
      const [query, container] = [this.#queryOf(target), within === undefined ? undefined : this.#queryOf(within)];
      if (!query || (within !== undefined && !container)) break;
      planned.push({
        target: query,
        within: container,
        wanted: { value, values, ...(markdown !== undefined && { markdown }) },
      });
    }
    return planned;
  }

  #queryOf(written: string): RunStep['target'] | undefined {
    const { call, tab } = this.#page;
    const target = parseTarget(written);
    if (target.kind === 'text' || target.kind === 'css') return this.#hasFrames ? undefined : target;
    if (target.kind !== 'ref' || call.client.refs.tabIdOf(target.ref) !== tab.id) return undefined;
    const node = call.client.refs.nodeOf(target.ref);
    return homeOf(node).frameId === 0 ? { kind: 'node', node } : undefined;
  }

  /** The frame stops before its next field for Pause, for the person, or for a request to wait on. */
  #haltWhenNeeded(id: string, until: AbortSignal): () => void {
    const page = this.#page;
    const { tab } = page;
    let isHalted = false;
    const halt = () => {
      if (!isHalted) void notifyFrame({ tabId: tab.id, frameId: 0 }, 'haltRun', { id });
      isHalted = true;
    };
    const isNeeded = () =>
      hasPendingWork(page) || loadOf(tab.id).phase === 'requested' || lastUsedAt(tab) !== undefined;
    tabActivity.on((tabId) => tabId === tab.id && !isHalted && isNeeded() && halt(), until);
    runStateChanged.on(halt, until);
    return halt;
  }
}
