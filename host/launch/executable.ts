import { findBrowserExecutable } from '../setup/browsers';

export function browserExecutable(given?: string): string {
  const found = given || process.env.PILLION_BROWSER || findBrowserExecutable();
  if (found) return found;
  throw new Error(
    'No browser was found. Install Chrome, Chromium, Edge or Brave (on Debian: sudo apt install chromium), or set PILLION_BROWSER to the path of one.',
  );
}

export function hasDisplay(): boolean {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}
