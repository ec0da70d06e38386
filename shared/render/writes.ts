import type { Write } from '../protocol/results';
import { quote } from '../snapshot/notation';

const WRITES_LISTED = 6;

interface Circumstances {
  isReadOnly?: boolean;
  hasTabClosed?: boolean;
}

function renderWrite(write: Write, { isReadOnly, hasTabClosed }: Circumstances): string {
  const { method, route, operation, state, status, reason } = write;
  const what = `${method} ${quote(route, 80)}`;
  const named = operation ? ` (${quote(operation, 60)})` : '';
  switch (state) {
    case 'held':
      return `not sent: ${what}${named}`;
    case 'blocked':
      return `blocked ${what}${isReadOnly ? ' (read-only)' : ''}`;
    case 'answered':
      return `sent ${what}${status === undefined ? '' : ` ${status}`}${named}`;
    case 'cut_off':
      return `sent ${what} (no answer: cut off by ${reason}, so it may have arrived; check before repeating it)${named}`;
    case 'unanswered':
      return `sent ${what} (${hasTabClosed ? 'no answer before the tab closed' : 'no answer yet, loading'})${named}`;
  }
}

/** Parts of a line. Writes that read alike are counted, and past the limit those that went wrong are kept. */
export function renderWrites(writes: Write[], circumstances: Circumstances = {}): string[] {
  const counted = [...Map.groupBy(writes, (write) => renderWrite(write, circumstances))];
  const isFine = ([, [write]]: (typeof counted)[number]) => write?.state === 'answered' && (write.status ?? 0) < 400;
  const listed = counted.toSorted((one, other) => Number(isFine(one)) - Number(isFine(other))).slice(0, WRITES_LISTED);
  const parts = counted
    .filter((entry) => listed.includes(entry))
    .map(([text, { length }]) => (length > 1 ? `${text} ×${length}` : text));
  return counted.length > WRITES_LISTED ? [...parts, `${counted.length - WRITES_LISTED} more writes`] : parts;
}
