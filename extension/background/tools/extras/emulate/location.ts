// The browser's own override answers only a site that has the location permission, and granting that would give the
// site the person's real place afterwards. So a script stands in for the geolocation API.
export interface Coordinates {
  latitude: number;
  longitude: number;
}

type Listener = (position: unknown) => void;

interface PageNavigator {
  geolocation: Record<string | symbol, unknown>;
  permissions?: { query?: (descriptor: { name: string }) => Promise<unknown> };
}

/** Its source runs in the page, so it may use nothing from outside itself. */
function standIn({ geolocation, permissions }: PageNavigator, place: Coordinates | null): void {
  const WATCHERS = Symbol.for('geolocation watchers');
  const watchers = (geolocation[WATCHERS] ?? []) as (Listener | undefined)[];
  if (WATCHERS in geolocation) {
    // The real methods are on the prototypes, and show again once these are gone.
    for (const name of [WATCHERS, 'getCurrentPosition', 'watchPosition', 'clearWatch']) delete geolocation[name];
    delete permissions?.query;
  }
  if (!place) return;

  const coords = { ...place, accuracy: 10, altitude: null, altitudeAccuracy: null, heading: null, speed: null };
  const tell = (listener?: Listener) => void setTimeout(() => listener?.({ coords, timestamp: Date.now() }));
  Object.assign(geolocation, {
    [WATCHERS]: watchers,
    getCurrentPosition: tell,
    watchPosition(listener: Listener) {
      tell(listener);
      return watchers.push(listener);
    },
    clearWatch(id: number) {
      watchers[id - 1] = undefined;
    },
  });
  watchers.forEach(tell);
  const query = permissions?.query?.bind(permissions);
  if (!permissions || !query) return;
  const granted = Object.assign(new EventTarget(), { name: 'geolocation', state: 'granted' });
  permissions.query = (descriptor) =>
    descriptor?.name === 'geolocation' ? Promise.resolve(granted) : query(descriptor);
}

/** Without a place, the script puts the real API back. */
export function locationScript(place: Coordinates | undefined): string {
  return `(${standIn.toString()})(navigator, ${JSON.stringify(place ?? null)})`;
}
