import { twoDigits, westernDigits } from './digits';

export interface Time {
  hour: number;
  minute: number;
  second?: number;
}

const CLOCK = /(?<![\d:])(\d\d?)(?::(\d\d)(?::(\d\d)(?:\.\d+)?)?(?:\s*([ap])\.? ?m\b\.?)?|\s*([ap])\.?m\b\.?)/i;

/** The time of day in `text`, on either clock. */
export function timeIn(text: string): Time | undefined {
  const [, hours, minutes = '0', seconds, half, bareHalf] = CLOCK.exec(westernDigits(text)) ?? [];
  const period = (half ?? bareHalf)?.toLowerCase();
  if (hours === undefined || Number(hours) > (period ? 12 : 23) || Number(minutes) > 59) return undefined;
  const hour = period ? (Number(hours) % 12) + (period === 'p' ? 12 : 0) : Number(hours);
  return { hour, minute: Number(minutes), ...(seconds && { second: Number(seconds) }) };
}

export function withoutTime(text: string): string {
  return westernDigits(text).replace(CLOCK, ' ');
}

export function isoTime({ hour, minute, second }: Time): string {
  return [hour, minute, ...(second === undefined ? [] : [second])].map(twoDigits).join(':');
}

export function onTwelveHourClock({ hour }: Time): { hour: number; period: 'AM' | 'PM' } {
  return { hour: hour % 12 || 12, period: hour < 12 ? 'AM' : 'PM' };
}

/** Writes `time` the way that `example`, a value or a placeholder, writes its own. */
export function formatTime(time: Time, example: string): string {
  const exact = { ...time, second: /:\w\w:\w\w/.test(example) ? (time.second ?? 0) : undefined };
  if (!/(?<![a-z])([ap]\.?m|aa?)\b/i.test(example)) return isoTime(exact);
  const { hour, period } = onTwelveHourClock(time);
  return `${isoTime({ ...exact, hour })} ${period}`;
}
