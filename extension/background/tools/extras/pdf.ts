import { PillionError } from '#shared/protocol/errors';
import { counted } from '#shared/text/counted';
import type { ArgsOf } from '#shared/tools/contract';
import type { pdf } from '#shared/tools/extras';
import { notifyFrame } from '../../browser/notify-frame';
import { send } from '../../browser/debugger';
import { unlessDialog } from '../../browser/dialogs';
import { abortable, within } from '../../browser/time';
import type { Page } from '../../clients/page';
import { withOverlayHidden } from '../../person/presence';
import type { Handler } from '../handler';
import { bytesOf, fileNameOf, pdfFramesOf } from '../reading/pdf-frames';
import { saveBase64 } from '../save';
import { withPage } from '../with-page';

/** Width and height in inches. */
const PAPER = { A4: [8.27, 11.69], A3: [11.69, 16.54], Letter: [8.5, 11], Legal: [8.5, 14] };
const PRINT_MS = 40_000;
/** A page that gives this much of the viewport to one PDF is there to show it. */
const MAIN_SHARE = 0.4;
const FRAME_MS = 2000;

export const pdfHandler: Handler<typeof pdf> = (args, call) =>
  withPage(call, { tab: args.tab }, async (page) => {
    const [shown, ...others] = await pdfFramesOf(page);
    // The viewer prints as a grey box.
    if (shown && others.length === 0 && shown.share >= MAIN_SHARE) {
      const saved = await saveBase64(call, args.saveTo ?? fileNameOf(shown), await bytesOf(page, shown));
      return `${saved}\nit is the PDF that the tab shows, unchanged`;
    }
    if (shown)
      call.notes.add('note: a PDF inside the page is left blank; read with its frame as scope and saveTo saves it');
    const { result: data, hidden } = await withOverlayHidden(page, () =>
      withPrivateHidden(page, () => print(page, args)),
    );
    const path = await call.files.save(args.saveTo ?? `${new URL((await page.info()).url).hostname}.pdf`, data);
    const file = atob(data);
    const pages = file.match(/\/Type ?\/Page\b/g)?.length ?? 0;
    const left = hidden > 0 ? '\nprivate values and frames that may not be read are left blank' : '';
    return `saved ${counted(pages, 'page')}, ${file.length} bytes, to ${path}${left}`;
  });

async function print({ tab, call }: Page, { format, landscape }: ArgsOf<typeof pdf>): Promise<string> {
  const [paperWidth, paperHeight] = PAPER[format ?? 'A4'];
  const params = {
    paperWidth,
    paperHeight,
    landscape,
    printBackground: true,
    preferCSSPageSize: !format && !landscape,
  };
  const printing = unlessDialog(tab.id, () => send(tab.id, 'Page.printToPDF', params, { timeoutMs: PRINT_MS }));
  try {
    return (await abortable(printing, call.signal)).data;
  } catch (error) {
    if (error instanceof PillionError) throw error;
    throw new PillionError('unsupported', 'The browser could not print this page. Use screenshot with fullPage.');
  }
}

/** A PDF keeps text that is merely painted over, so what is private is not drawn at all. */
async function withPrivateHidden<T>(page: Page, run: () => Promise<T>): Promise<{ result: T; hidden: number }> {
  const frames = await page.frames();
  const open = frames.filter(({ blocked }) => !blocked);
  try {
    let hidden = 0;
    const unread = new Set(frames.filter(({ blocked }) => blocked));
    // Inner frames go first, so that one which does not answer can be hidden whole by its parent.
    for (const frame of open.toReversed()) {
      const inner = [...unread].flatMap(({ parentId, owner }) => (parentId === frame.frameId && owner ? owner : []));
      const asked = page.ask(frame.frameId, 'hidePrivate', { frames: inner });
      const count = await (frame.frameId === 0 ? asked : within(asked, FRAME_MS).catch(() => undefined));
      if (count === undefined) unread.add(frame);
      hidden += count ?? 0;
    }
    return { result: await run(), hidden };
  } finally {
    // The call may have been cancelled, and `page.ask` with it.
    for (const { frameId } of open) {
      void notifyFrame({ tabId: page.tab.id, frameId }, 'showPrivate', {});
    }
  }
}
