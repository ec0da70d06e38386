import { messageOf, PillionError } from '#shared/protocol/errors';
import { quote } from '#shared/snapshot/notation';
import type { ArgsOf } from '#shared/tools/contract';
import type { emulate } from '#shared/tools/extras';
import { send } from '../../../browser/debugger';
import { unlessDialog } from '../../../browser/dialogs';
import type { Page } from '../../../clients/page';
import type { Handler } from '../../handler';
import { withAnyPage } from '../any-page';
import { effectsOf } from '../reply';
import { deviceNamed } from './devices';
import { type Emulated, emulation } from './setting';

type Args = ArgsOf<typeof emulate>;

const LONGEST_SIDE = 10_000;
const EFFECT_TOKENS = 600;

export const emulateHandler: Handler<typeof emulate> = (args, call) =>
  withAnyPage(call, { tab: args.tab, orOpen: true }, async (page) => {
    const { tab } = page;
    // Fails here, with the reason, if the debugger is refused.
    const { clientWidth, clientHeight } = (await unlessDialog(tab.id, () => send(tab.id, 'Page.getLayoutMetrics')))
      .cssLayoutViewport;
    const before = emulation.get(tab.id);
    const next = merged(args.reset ? undefined : before, args, { width: clientWidth, height: clientHeight });
    const isNormal = Object.values(next).every((value) => value === undefined);
    const change = () => emulation.set(tab, isNormal ? undefined : next).catch(explainRefusal);
    const heading = `${tab.name} emulates${isNormal ? ' nothing' : ''}:`;
    // Its pixels no longer say where anything is.
    tab.screenshot = undefined;

    if (!(await page.info()).url.startsWith('http') || page.loadFailure()) {
      await change();
      return `${heading} ${next.device ? `${next.device.name}, ` : ''}in force from its next page`;
    }
    const effects = await effectsOf(page, EFFECT_TOKENS, change);
    const isNewBrowser = next.device?.system !== before?.device?.system || next.locale !== before?.locale;
    const advice = isNewBrowser ? ['reload for the server to see the new user agent or language'] : [];
    return [`${heading} ${await readBack(page, next)}`, ...advice, ...effects].join('\n');
  });

function explainRefusal(error: unknown): never {
  if (error instanceof PillionError) throw error;
  const hint = /already in effect/i.test(messageOf(error)) ? ' Reset emulate in the other tab of this site.' : '';
  throw new PillionError('rejected', `The browser refused, so nothing has changed: ${quote(messageOf(error))}.${hint}`);
}

function merged(current: Emulated | undefined, args: Args, window: { width: number; height: number }): Emulated {
  const named = args.device ? deviceNamed(args.device) : undefined;
  const size = named ?? current?.viewport ?? window;
  const side = (pixels: number) => {
    if (pixels > LONGEST_SIDE) throw new PillionError('bad_args', `width and height go up to ${LONGEST_SIDE}.`);
    return Math.ceil(pixels);
  };
  const isResized = named ?? args.width ?? args.height;
  return {
    device: named ?? current?.device,
    viewport: isResized
      ? { width: side(args.width ?? size.width), height: side(args.height ?? size.height) }
      : current?.viewport,
    colorScheme: args.colorScheme ?? current?.colorScheme,
    reducedMotion: args.reducedMotion ?? current?.reducedMotion,
    locale: args.locale ? localeFrom(args.locale) : current?.locale,
    timezone: args.timezone ? zoneFrom(args.timezone) : current?.timezone,
    location: locationFrom(args) ?? current?.location,
  };
}

function localeFrom(given: string): string {
  try {
    return new Intl.Locale(given.replaceAll('_', '-')).toString();
  } catch {
    throw new PillionError('bad_args', 'Unknown locale. Give a language tag, such as de-DE.');
  }
}

function zoneFrom(timeZone: string): string {
  try {
    return new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone;
  } catch {
    throw new PillionError('bad_args', 'Unknown timezone. Give an IANA name, such as Europe/Berlin.');
  }
}

function locationFrom({ latitude, longitude }: Args): Emulated['location'] {
  if (latitude === undefined && longitude === undefined) return undefined;
  if (latitude === undefined || longitude === undefined || Math.abs(latitude) > 90 || Math.abs(longitude) > 180) {
    throw new PillionError('bad_args', 'Give both latitude (-90 to 90) and longitude (-180 to 180).');
  }
  return { latitude, longitude };
}

/** What the page itself now reports, for each thing that is set. */
async function readBack(
  page: Page,
  { device, viewport, colorScheme, reducedMotion, locale, timezone, location }: Emulated,
) {
  const now = await page.ask(0, 'readEnvironment', {});
  const isWider = viewport && device?.system && now.width > viewport.width;
  const size = isWider
    ? `${viewport.width}×${viewport.height}, but the page lays itself out ${now.width} px wide`
    : `${now.width}×${now.height}`;
  const parts = [
    device?.name,
    `viewport ${size}`,
    colorScheme && (now.dark ? 'dark' : 'light'),
    reducedMotion !== undefined && (now.reducedMotion ? 'reduced motion' : 'full motion'),
    locale && now.locale,
    timezone && now.timezone,
    location && `at ${location.latitude}, ${location.longitude}`,
  ];
  return parts.filter(Boolean).join(' · ');
}
