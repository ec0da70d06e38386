// Tells when the page has made the browser ask the person something. Such a prompt is outside the page, where no
// snapshot or screenshot shows it.
import type { BrowserPrompt } from '#messages/page-world';
import { hook } from './hook';
import { notify } from './notices';

interface Asker {
  prompt: BrowserPrompt;
  /** The prompt shows only while this is undecided. A chooser has none, and always shows. */
  permission?: string;
}

/** By global class or object, and method. Each of these gives a promise that settles with the person's answer. */
const ASKERS: Record<string, Asker> = {
  'Notification requestPermission': { prompt: 'notifications', permission: 'notifications' },
  'PushManager subscribe': { prompt: 'notifications', permission: 'notifications' },
  'MediaDevices getUserMedia': { prompt: 'camera' },
  'MediaDevices getDisplayMedia': { prompt: 'screen' },
  'Clipboard read': { prompt: 'clipboard', permission: 'clipboard-read' },
  'Clipboard readText': { prompt: 'clipboard', permission: 'clipboard-read' },
  'CredentialsContainer get': { prompt: 'passkey' },
  'CredentialsContainer create': { prompt: 'passkey' },
  'Navigator requestMIDIAccess': { prompt: 'device', permission: 'midi' },
  'USB requestDevice': { prompt: 'device' },
  'HID requestDevice': { prompt: 'device' },
  'Bluetooth requestDevice': { prompt: 'device' },
  'Serial requestPort': { prompt: 'device' },
  'window showSaveFilePicker': { prompt: 'file' },
  'window showDirectoryPicker': { prompt: 'file' },
  'PaymentRequest show': { prompt: 'payment' },
  'Navigator share': { prompt: 'share' },
};
const LOCATION: Asker = { prompt: 'location', permission: 'geolocation' };

type Methods = Record<string, unknown>;

/** What the prompt depends on in this call, or nothing if the call shows none. */
function askerFor(asker: Asker, options: Methods | undefined): Asker | undefined {
  if (asker.prompt === 'camera') return { ...asker, permission: options?.video ? 'camera' : 'microphone' };
  // A sign-in form keeps a conditional request open, to offer passkeys as the person types.
  if (asker.prompt === 'passkey' && (!options?.publicKey || options.mediation === 'conditional')) return undefined;
  return asker;
}

/** Gives the function to call when the page has its answer. */
function announce({ prompt, permission }: Asker): () => void {
  let state: 'checking' | 'open' | 'answered' = 'checking';
  const checked = permission ? navigator.permissions.query({ name: permission as PermissionName }) : undefined;
  Promise.resolve(checked).then(
    (status) => {
      if (state !== 'checking' || (status && status.state !== 'prompt')) return;
      state = 'open';
      notify({ kind: 'prompt', prompt, isOpen: true });
    },
    () => {},
  );
  return () => {
    if (state === 'open') notify({ kind: 'prompt', prompt, isOpen: false });
    state = 'answered';
  };
}

export function hookPrompts(until: AbortSignal): void {
  for (const [path, asker] of Object.entries(ASKERS)) {
    const [holder = '', method = ''] = path.split(' ');
    const global = Reflect.get(window, holder) as (Methods & { prototype?: Methods }) | undefined;
    const owner = global && method in global ? global : global?.prototype;
    const watched = (proceed: () => unknown, [options]: unknown[]) => {
      const result = proceed();
      const asking = askerFor(asker, options as Methods | undefined);
      return asking && result instanceof Promise ? result.finally(announce(asking)) : result;
    };
    if (owner) hook(owner, method, watched, until);
  }
  for (const method of ['getCurrentPosition', 'watchPosition'] as const) {
    const watched = (proceed: (args?: unknown[]) => unknown, [found, failed, ...rest]: unknown[]) => {
      if (typeof found !== 'function') return proceed();
      const answered = announce(LOCATION);
      const then = (callback: unknown) => (value: unknown) => {
        answered();
        if (typeof callback === 'function') callback(value);
      };
      return proceed([then(found), then(failed), ...rest]);
    };
    hook(Geolocation.prototype, method, watched, until);
  }
}
