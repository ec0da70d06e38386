import { addInterceptor, refreshInterception } from '../../../network/interceptor';
import { sendTo } from '../../../network/sessions';
import { enableNetwork } from '../../../network/network-domain';
import { TabSetting } from '../tab-setting';
import { answer, patternsFor } from './mocks';
import { setTabRules } from './session-rules';
import { rulesFor, type Shaping, THROTTLES } from './shaping';

const BYTES_PER_KBIT = 125;
const UNLIMITED = -1;

export const shaping = new TabSetting<Shaping>('network', {
  inTab: (tabId, state, thrownOff) => setTabRules(tabId, state ? rulesFor(state, thrownOff) : []),

  inSession(session, state) {
    const { block = [], headers = [], mocks = [], throttle, offline = false } = state ?? {};
    const speed = throttle && THROTTLES[throttle];
    // A service worker's requests belong to no tab, so no rule would reach them. Offline, it is what is being tried.
    const bypass = !offline && block.length + headers.length + mocks.length > 0;
    return Promise.all([
      enableNetwork(session),
      sendTo(session, 'Network.setBypassServiceWorker', { bypass }),
      sendTo(session, 'Network.emulateNetworkConditions', {
        offline,
        latency: speed?.latency ?? 0,
        downloadThroughput: speed ? speed.kbitDown * BYTES_PER_KBIT : UNLIMITED,
        uploadThroughput: speed ? speed.kbitUp * BYTES_PER_KBIT : UNLIMITED,
      }),
      !session.sessionId && refreshInterception(session.tabId),
    ]);
  },
});

/** A mocked request reaches no server, so the guard need not see it. */
export function answerMocks(): void {
  const mocksOf = (tabId: number) => shaping.get(tabId)?.mocks ?? [];
  addInterceptor({
    goesFirst: true,
    patterns: (tabId) => patternsFor(mocksOf(tabId)),
    take: (paused) => answer(paused, mocksOf(paused.session.tabId)),
  });
}
