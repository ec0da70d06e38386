import { type Session, sendTo, worldsOf } from '../../../network/sessions';
import { setStartupScript } from '../../../network/startup-script';
import { TabSetting } from '../tab-setting';
import { type Device, userAgentOf } from './devices';
import { type Coordinates, locationScript } from './location';

export interface Emulated {
  device?: Device;
  viewport?: { width: number; height: number };
  colorScheme?: 'light' | 'dark';
  reducedMotion?: boolean;
  locale?: string;
  timezone?: string;
  location?: Coordinates;
}

const ANDROID_HINTS = { platform: 'Android', platformVersion: '14', architecture: '', model: '', mobile: true };

export const emulation = new TabSetting<Emulated>('emulate', {
  inSession(session, state = {}) {
    const { device, colorScheme = '', reducedMotion, locale, timezone = '', location } = state;
    const motion = reducedMotion === undefined ? '' : reducedMotion ? 'reduce' : 'no-preference';
    const features = [
      { name: 'prefers-color-scheme', value: colorScheme },
      { name: 'prefers-reduced-motion', value: motion },
    ];
    return Promise.all([
      !session.sessionId && setScreen(session, state),
      sendTo(session, 'Emulation.setTouchEmulationEnabled', { enabled: !!device?.system, maxTouchPoints: 5 }),
      sendTo(session, 'Emulation.setEmulatedMedia', { features }),
      sendTo(session, 'Emulation.setUserAgentOverride', {
        userAgent: device?.system ? userAgentOf(device.system) : '',
        userAgentMetadata: device?.system === 'Android' ? ANDROID_HINTS : undefined,
        acceptLanguage: locale,
      }),
      // One process has one locale and one zone, and refuses even to clear those that another tab has set.
      sendTo(session, 'Emulation.setLocaleOverride', { locale }).catch(unlessUnset(locale)),
      sendTo(session, 'Emulation.setTimezoneOverride', { timezoneId: timezone }).catch(unlessUnset(timezone)),
      setLocation(session, location),
    ]);
  },
});

const unlessUnset = (value: string | undefined) => (error: unknown) => {
  if (value) throw error;
};

function setScreen(session: Session, { device, viewport }: Emulated): Promise<void> {
  if (!viewport) return sendTo(session, 'Emulation.clearDeviceMetricsOverride');
  const metrics = { ...viewport, deviceScaleFactor: device?.scale ?? 0, mobile: !!device?.system };
  return sendTo(session, 'Emulation.setDeviceMetricsOverride', metrics);
}

function setLocation(session: Session, location: Coordinates | undefined): Promise<unknown> {
  const expression = locationScript(location);
  const loaded = worldsOf(session.tabId).filter(({ isPage, sessionId }) => isPage && sessionId === session.sessionId);
  return Promise.all([
    setStartupScript(session, 'location', location && expression),
    Promise.allSettled(loaded.map(({ id }) => sendTo(session, 'Runtime.evaluate', { expression, contextId: id }))),
  ]);
}
