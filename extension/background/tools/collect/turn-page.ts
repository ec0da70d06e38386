// All the input that collecting makes. It passes the guard like any step.
import type { NodeId } from '#shared/snapshot/marks';
import { refuseIfDialog } from '../../browser/dialogs';
import type { Page } from '../../clients/page';
import { finishGuard } from '../../guard/gate';
import { pointing, withInput } from '../../steps/input/choose';
import { PLAIN_CLICK } from '../../steps/input/input';
import { goTo } from '../../steps/navigation';
import { settle } from '../../steps/settle';
import { hasNewDocument, startWatching } from '../../steps/watch';
import { DocumentGone } from '../../browser/content-script';

async function settled(page: Page, input: () => Promise<unknown>): Promise<void> {
  startWatching(page);
  try {
    await input().catch((error: unknown) => {
      // A new page is the answer to the click.
      if (!(error instanceof DocumentGone)) throw error;
    });
    await settle(page, 'call');
  } finally {
    await finishGuard(page);
  }
  refuseIfDialog(page.tab.id);
  const failure = hasNewDocument(page) && page.loadFailure();
  if (failure && !/HTTP_RESPONSE_CODE/.test(failure.message)) throw failure;
}

export function clickForMore(page: Page, node: NodeId): Promise<void> {
  const intent = { kind: 'click', node, partial: false, button: 'left', count: 1 } as const;
  return settled(page, () => withInput(page, intent, (input) => input.click({ node }, PLAIN_CLICK)));
}

export function reloadPage(page: Page): Promise<void> {
  return settled(page, () => goTo(page, { move: 'reload' }));
}

export function openPage(page: Page, url: string): Promise<void> {
  return settled(page, () => goTo(page, { url }));
}

/** A row under the pointer shows its actions, which would be read as part of it. */
export async function movePointerAway(page: Page): Promise<void> {
  const { node, point } = await page.ask(0, 'elementAt', { point: { x: 2, y: 2 } });
  await pointing(page).hover({ node, point });
}
