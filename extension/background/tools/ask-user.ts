import browser from 'webextension-polyfill';
import type { Question } from '#messages/prompts';
import { maskSecrets } from '#shared/policy/mask';
import { hasCode, PillionError } from '#shared/protocol/errors';
import { quote } from '#shared/snapshot/notation';
import type { askUser } from '#shared/tools/person';
import type { Call } from '../clients/call';
import type { Page } from '../clients/page';
import { lendTabSoon } from '../person/lending';
import { askPerson } from '../person/requests';
import { handBack } from '../person/takeover';
import { arrive } from '../view/arrive';
import type { Handler } from './handler';
import { chooseTab, withPage } from './with-page';

export const askUserHandler: Handler<typeof askUser> = async ({ message, point = false, tab }, call) => {
  // A plain question needs no page, and a page that the agent cannot use may be why it asks.
  const place = await findPlace(call, tab, point);
  const prompt: Question = {
    kind: 'question',
    message: maskSecrets(message, call.settings.secrets),
    point,
    tab: place && { id: place.id, url: place.url },
  };

  // The wait is outside the tab's queue, so that other calls can still look at the tab.
  const [answer] = await Promise.all([
    askPerson(call, { prompt, topic: 'question', detail: JSON.stringify([message, point && place?.id]) }),
    point && withPage(call, { tab: place?.name }, startPicking),
  ]);
  if (!answer)
    throw new PillionError('pending', 'The person has not answered yet. Make the same call to keep waiting.');
  const said = answer.text ? ` They wrote: ${quote(answer.text, 2000)}` : '';
  if (answer.choice === 'no') throw new PillionError('denied', `The person declined, so do not ask again.${said}`);

  const done = point ? `The person pointed at ${answer.picked ?? 'nothing'}.` : 'The person is done.';
  // The answer is used up, so no trouble with the tab may cost the agent it.
  const changes =
    place && (await withPage(call, { tab: place.name }, whatChanged).catch(() => 'The tab cannot be read now.'));
  return [done + said, !answer.picked && changes].filter(Boolean).join('\n');
};

async function findPlace(call: Call, name: string | undefined, point: boolean) {
  try {
    const tab = chooseTab(call, name);
    lendTabSoon(tab, 'input');
    // Scripts every frame, so that what the person does there is noticed.
    await withPage(call, { tab: tab.name }, (page) => page.frames()).catch((error: unknown) => {
      if (point || !hasCode(error, 'dialog_open', 'not_allowed', 'not_found', 'unsupported')) throw error;
    });
    const { url = '' } = await browser.tabs.get(tab.id);
    return { id: tab.id, name: tab.name, url };
  } catch (error) {
    if (!point && !name && hasCode(error, 'no_tab', 'not_allowed')) return undefined;
    throw error;
  }
}

async function startPicking(page: Page): Promise<void> {
  const frames = (await page.frames()).filter(({ blocked }) => !blocked);
  await Promise.allSettled(frames.map(({ frameId }) => page.ask(frameId, 'startPicking', {})));
}

async function whatChanged(page: Page): Promise<string | undefined> {
  const takeover = await handBack(page);
  return takeover?.moved ? `${takeover.report}\n${await arrive(page, {})}` : takeover?.report;
}
