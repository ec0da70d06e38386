import { PillionError } from '#shared/protocol/errors';

export interface Device {
  name: string;
  width: number;
  height: number;
  scale: number;
  /** A device with a system of its own has a touch screen and a mobile browser. */
  system?: 'iPhone' | 'iPad' | 'Android';
}

/** Screens in CSS pixels. The first of a family stands for it. */
const DEVICES: Device[] = [
  { name: 'iPhone 16', width: 393, height: 852, scale: 3, system: 'iPhone' },
  { name: 'iPhone 16 Pro', width: 402, height: 874, scale: 3, system: 'iPhone' },
  { name: 'iPhone 16 Pro Max', width: 440, height: 956, scale: 3, system: 'iPhone' },
  { name: 'iPhone 15', width: 393, height: 852, scale: 3, system: 'iPhone' },
  { name: 'iPhone 14', width: 390, height: 844, scale: 3, system: 'iPhone' },
  { name: 'iPhone SE', width: 375, height: 667, scale: 2, system: 'iPhone' },
  { name: 'Pixel 8', width: 412, height: 915, scale: 2.625, system: 'Android' },
  { name: 'Galaxy S24', width: 360, height: 780, scale: 3, system: 'Android' },
  { name: 'iPad', width: 820, height: 1180, scale: 2, system: 'iPad' },
  { name: 'iPad Mini', width: 744, height: 1133, scale: 2, system: 'iPad' },
  { name: 'iPad Pro', width: 1024, height: 1366, scale: 2, system: 'iPad' },
  { name: 'laptop', width: 1366, height: 768, scale: 1 },
  { name: 'desktop', width: 1920, height: 1080, scale: 1 },
];

const FAMILIES = new Map([
  ['mobile', 'iphone'],
  ['phone', 'iphone'],
  ['android', 'pixel'],
  ['samsung', 'galaxy'],
  ['tablet', 'ipad'],
]);

const wordsOf = (name: string): string[] => name.toLowerCase().match(/[a-z]+|\d+/g) ?? [];

/** A model that is not listed gets the first of its family, which the reply names. */
export function deviceNamed(given: string): Device {
  const words = wordsOf(given).filter((word) => word !== 'landscape');
  const [first = ''] = words;
  const device =
    DEVICES.find(({ name }) => wordsOf(name).join() === words.join()) ??
    DEVICES.find(({ name }) => wordsOf(name)[0] === (FAMILIES.get(first) ?? first));
  if (!device) {
    const names = DEVICES.map(({ name }) => name).join(', ');
    throw new PillionError('bad_args', `Unknown device. Give width and height, or one of: ${names}.`);
  }
  return /landscape/i.test(given) && device.system ? { ...device, width: device.height, height: device.width } : device;
}

export function userAgentOf(system: NonNullable<Device['system']>): string {
  const chrome = /Chrome\/[\d.]+/.exec(navigator.userAgent)?.[0];
  if (system === 'Android') {
    return `Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) ${chrome} Mobile Safari/537.36`;
  }
  const cpu = system === 'iPhone' ? 'iPhone OS' : 'OS';
  return `Mozilla/5.0 (${system}; CPU ${cpu} 18_0 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.0 Mobile/15E148 Safari/604.1`;
}
