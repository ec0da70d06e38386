// What a real tab shows of being busy, for the rule in quiet.ts.
import { maskSecrets } from '#shared/policy/mask';
import { hasCode } from '#shared/protocol/errors';
import { quote } from '#shared/snapshot/notation';
import { DocumentGone } from '../browser/content-script';
import { openDialog } from '../browser/dialogs';
import { downloadsOf } from '../browser/downloads';
import { loadOf, setLoadPhase } from '../browser/loading';
import type { RequestRecord } from '../browser/requests';
import { sleep } from '../browser/time';
import { untilTab } from '../browser/watched-tabs';
import type { ClientTab } from '../clients/client';
import { ownedState } from '../clients/owner';
import type { Page } from '../clients/page';
import { giveUpAt, isAwaited, isFromElsewhere, ownRequests } from './own-requests';
import { type Pace, type PageSigns, type Quiet, untilQuiet } from './quiet';
import { hasNewDocument, watchOf } from './watch';

const LOAD_PATIENCE_MS = { idle: 0, asked: 9000, requested: 9000, parsing: 5000 };
/** A response is more often followed by more work than an input is, so the quiet after one must last longer. */
const AFTER_RESPONSE_MS = 60;

const DOWNLOAD_PATIENCE_MS = 8000;
/** What a call keeps of its time to describe the page in. */
export const REPLY_RESERVE_MS = 2000;

const abandonedOf = ownedState((_: ClientTab) => new Set<RequestRecord>());

/** Keeps `tab.unsettled` true for as long as requests that were given up on are under way. */
export function refreshUnsettled(tab: ClientTab, more: RequestRecord[] = []): void {
  const abandoned = abandonedOf(tab);
  for (const request of [...abandoned, ...more]) abandoned[isAwaited(request) ? 'add' : 'delete'](request);
  tab.unsettled = abandoned.size > 0;
}

function isHalted({ tab }: Page): boolean {
  return tab.released.aborted || openDialog(tab.id) !== undefined;
}

function loadEndsBy(tabId: number): number {
  const { phase, phaseSince } = loadOf(tabId);
  return phase === 'idle' ? 0 : phaseSince + LOAD_PATIENCE_MS[phase];
}

/** The moment until which something that is under way deserves waiting for. */
function busyUntil(page: Page): number {
  if (isHalted(page)) return 0;
  const requests = ownRequests(page)
    .filter(isAwaited)
    .map((request) => giveUpAt(page, request));
  const isDownloading = downloadsOf(page.tab.id).some(({ state, announced }) => state === 'in_progress' && !announced);
  return Math.max(
    loadEndsBy(page.tab.id),
    isDownloading ? watchOf(page).inputEndedAt + DOWNLOAD_PATIENCE_MS : 0,
    ...requests,
  );
}

export function hasPendingWork(page: Page): boolean {
  return busyUntil(page) > Date.now();
}

async function quietFor(page: Page, isThorough: boolean): Promise<Quiet> {
  let showsBusy = false;
  let awaitsFrame = false;
  const { frameIds, inputEndedAt, asides } = watchOf(page);
  const ask = async (frameId: number) => {
    try {
      const stillness = await page.ask(frameId, 'stillness', { inputEndedAt });
      const { quietMs, isBusy, hasTimerDue, passed, copied } = stillness;
      for (const text of passed) asides.add(`shown and gone again: "${quote(text)}"`);
      for (const text of copied) asides.add(`copied "${quote(maskSecrets(text, page.call.settings.secrets), 1000)}"`);
      showsBusy ||= isBusy;
      awaitsFrame ||= isThorough && stillness.awaitsFrame;
      return isBusy || (isThorough && hasTimerDue) ? 0 : quietMs;
    } catch (error) {
      if (error instanceof DocumentGone && frameId === 0) return 0;
      if (hasCode(error, 'timeout')) throw error;
      // There is no page to wait for; the outcome says why.
      return Number.POSITIVE_INFINITY;
    }
  };
  const inFrames = await Promise.all([...frameIds].map(ask));
  const lastEvent = Math.max(
    inputEndedAt,
    ...ownRequests(page).map(({ endedAt = 0, type }) =>
      /image|media|font|ping/.test(type) ? 0 : endedAt + (isThorough ? AFTER_RESPONSE_MS : 0),
    ),
  );
  return { quietMs: Math.min(Date.now() - lastEvent, ...inFrames), showsBusy, awaitsFrame };
}

export async function settle(page: Page, pace: Pace): Promise<void> {
  const { tab, call } = page;
  const signs: PageSigns = {
    busyUntil: () => busyUntil(page),
    untilSooner: (expected, ms) => untilTab(tab.id, () => busyUntil(page) < expected, ms, call.signal),
    isHalted: () => isHalted(page),
    quiet: () => quietFor(page, pace === 'call'),
    inputEndedAt: () => watchOf(page).inputEndedAt,
    sleep: (ms) => sleep(ms, call.signal),
  };
  const { showsBusy } = await untilQuiet(signs, pace, call.deadline - REPLY_RESERVE_MS);
  if (pace === 'call' && showsBusy) watchOf(page).asides.add('loading: the page still shows itself busy');
  if (pace === 'field' || pace === 'glance') return;
  if (loadOf(tab.id).phase === 'asked' && !isHalted(page)) setLoadPhase(tab.id, 'idle');
  refreshUnsettled(
    tab,
    ownRequests(page).filter(
      (request) =>
        /^(xmlhttprequest|script)$/.test(request.type) && !(hasNewDocument(page) && isFromElsewhere(page, request)),
    ),
  );
}
