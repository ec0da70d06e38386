import { PillionError } from '#shared/protocol/errors';
import { quoteAddress } from '#shared/snapshot/notation';
import type { navigate } from '#shared/tools/reading';
import { refuseIfDialog } from '../browser/dialogs';
import { loadOf } from '../browser/loading';
import { finishGuard } from '../guard/gate';
import { failedReads, downloadAndTabLines } from '../steps/effects';
import { goTo, parseDestination } from '../steps/navigation';
import { steadily } from '../steps/outcome';
import { settle } from '../steps/settle';
import { arrive } from '../view/arrive';
import type { Handler } from './handler';
import { noteNavigation } from './jobs/trail';
import { withPageToLeave } from './with-page';

export const navigateHandler: Handler<typeof navigate> = ({ url, tab, ...view }, call) =>
  withPageToLeave(call, { tab, to: url }, async (page) => {
    const { id, name } = page.tab;
    try {
      await goTo(page, parseDestination(url, (await page.info()).url));
      await settle(page, 'call');
    } finally {
      await finishGuard(page);
    }
    refuseIfDialog(id);
    const { phase, requestedUrl = url } = loadOf(id);
    if (phase === 'requested') {
      throw new PillionError(
        'timeout',
        `${name} is still loading: ${quoteAddress(requestedUrl)} has not answered. Take a snapshot to keep waiting.`,
      );
    }
    const failure = page.loadFailure();
    if (failure) throw failure;
    noteNavigation(page.tab, url);
    const lines = [...failedReads(page), ...(await downloadAndTabLines(page))];
    // An address that is a download, or answers with no content, leaves a new tab blank.
    if ((await page.info()).url === 'about:blank') return [...lines, `${name} shows no page`].join('\n');
    return [...lines, await steadily(page, () => arrive(page, view))].join('\n');
  });
