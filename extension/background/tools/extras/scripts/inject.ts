import { PillionError } from '#shared/protocol/errors';
import { counted } from '#shared/text/counted';
import { renderReport } from '#shared/render/report';
import type { ArgsOf } from '#shared/tools/contract';
import type { inject } from '#shared/tools/extras';
import { notifyFrame } from '../../../browser/notify-frame';
import type { ClientTab } from '../../../clients/client';
import type { Page } from '../../../clients/page';
import { withOutcome } from '../../../steps/outcome';
import type { Handler } from '../../handler';
import { withPage } from '../../with-page';
import { setStartupScript } from '../../../network/startup-script';
import { privateValues } from '../reply';
import { TabSetting } from '../tab-setting';
import { leaveFor, requireEval, withLeave } from './permission';
import { runScript } from './run';
import { topPlace } from './worlds';

interface Persisted {
  origin: string;
  css?: string;
  script?: string;
}

/** The first rule of each added sheet, by which it is found again. */
const MARKER = '@layer pillion-injected;';

/** A script is persisted only after it has parsed and run alone, so it cannot close the braces around it. */
function onEachLoad({ origin, css, script }: Persisted): string {
  const addSheet = `const sheet = new CSSStyleSheet(); sheet.replaceSync(${JSON.stringify(MARKER + css)}); document.adoptedStyleSheets.push(sheet);`;
  const whenReady = `addEventListener('DOMContentLoaded', async () => {\n${script}\n});`;
  return `if (window === top && location.origin === ${JSON.stringify(origin)}) { ${css ? addSheet : ''} ${script ? whenReady : ''} }`;
}

export const injections = new TabSetting<Persisted[]>('inject', {
  async inTab(tabId, state) {
    if (state) return;
    // The call, or its client, may be gone.
    await notifyFrame({ tabId, frameId: 0 }, 'removeStyles', { marker: MARKER });
  },
  async inSession(session, state) {
    if (!session.sessionId) await setStartupScript(session, 'inject', state?.map(onEachLoad).join('\n') || undefined);
  },
});

/** For when the person has changed their rules. */
export async function dropForbiddenInjections(tab: ClientTab): Promise<void> {
  const origins = injections.get(tab.id)?.map(({ origin }) => origin) ?? [];
  if (origins.length > 0 && (await leaveFor(tab.client.settings, origins)) !== 'free')
    await injections.set(tab, undefined);
}

export const injectHandler: Handler<typeof inject> = async (args, call) => {
  requireEval(call, 'inject');
  if (!args.css && !args.script && !args.reset) throw new PillionError('bad_args', 'Give css, script or reset.');
  return withPage(call, { tab: args.tab }, async (page) =>
    renderReport('ok', await withOutcome(page, () => injectInto(page, args))),
  );
};

async function injectInto(page: Page, { css, script, persist, reset }: ArgsOf<typeof inject>): Promise<string> {
  const { tab, call } = page;
  const { origin } = new URL((await page.info()).url);
  const done: string[] = [];
  if (reset) {
    await injections.set(tab, undefined);
    done.push('removed what was injected; what a script did stays until the page is reloaded');
  }
  if (!css && !script) return done.join('');

  // CSS counts as script does: it can disguise a button, and send a field's value away in an image request.
  const action = `add this to the page${persist ? ' on each load' : ''}: ${[css, script].filter(Boolean).join('\n')}`;
  await withLeave(page, await leaveFor(call.settings, [origin]), action, async () => {
    const place = script || persist ? await topPlace(page) : undefined;
    const persisted = injections.get(tab.id) ?? [];
    if (css) {
      done.push(`added ${counted(await page.ask(0, 'addStyles', { marker: MARKER, css }), 'CSS rule')}`);
      // So that it is taken out again when the tab is released.
      await injections.set(tab, persisted);
    }
    if (script && place) {
      await runScript(page, place, { source: script, known: await privateValues(page) });
      done.push('ran the script');
    }
    if (!persist) return;
    await injections.set(tab, [...persisted, { origin, css, script }]);
    done.push(`again on each load of ${origin}, until reset`);
  });
  return done.join('; ');
}
