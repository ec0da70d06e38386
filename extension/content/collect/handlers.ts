import type { CollectApi } from '#messages/collect';
import type { Handlers } from '#messages/rpc';
import { maskSecrets } from '#shared/policy/mask';
import { mapTexts } from '#shared/text/map-texts';
import { withoutMarks } from '#shared/snapshot/marks';
import { isDrawn } from '../dom/drawn';
import { inOnePass } from '../dom/pass';
import { elementOf, nodeIdOf } from '../dom/registry';
import { privateTexts } from '../read/values';
import { labelledValues } from './labelled-values';
import { ListReader } from './list-reader';
import { findList } from './main-list';
import { findPager, isSwitchedOff, lastingTarget } from './pager';
import { surroundings } from './surroundings';
import { writtenTotals } from './totals';

const READERS_KEPT = 4;
const SIGN_IN_FIELD = 'input[type=password], input[autocomplete~=username], input[autocomplete~=one-time-code]';

const readers = new Map<string, ListReader>();

function masked<Data>(data: Data, secrets: string[]): Data {
  const hidden = privateTexts(secrets);
  return mapTexts(data, (text) => (hidden.length > 0 ? maskSecrets(withoutMarks(text), hidden) : withoutMarks(text)));
}

function around<Result>(key: string, read: (levels: Iterable<Element[]>, last: Element) => Result): Result | undefined {
  const reader = readers.get(key);
  const last = reader?.rows.findLast(({ element }) => element.isConnected)?.element ?? reader?.source.holder;
  return (
    reader &&
    last &&
    inOnePass(() =>
      read(
        surroundings(last, (element) => reader.isRow(element)),
        last,
      ),
    )
  );
}

export const collectHandlers: Handlers<CollectApi> = {
  findList: ({ scope }) => inOnePass(() => findList(scope ? elementOf(scope) : undefined)) ?? null,
  hasListReader: ({ reader }) => readers.has(reader),
  async readList({ reader: key, shape, isTurning, passesBlanks }, { secrets }) {
    const reader = readers.get(key) ?? new ListReader(shape);
    readers.set(key, reader);
    for (const old of [...readers.keys()].slice(0, -READERS_KEPT)) readers.delete(old);
    const reading = await reader.read(isTurning, passesBlanks);
    return reading.batch ? masked(reading, secrets) : reading;
  },
  listPager({ reader }) {
    const { next, isLast = false, hasPrevious = false } = around(reader, findPager) ?? {};
    return { next: next && nodeIdOf(next), isLast, hasPrevious };
  },
  listTotals({ reader }) {
    const written = around(reader, writtenTotals) ?? [];
    const stated = readers.get(reader)?.source.statedTotal;
    return written.length > 0 || stated === undefined ? written : [stated];
  },
  isSwitchedOff: ({ node }) => isSwitchedOff(elementOf(node)),
  lastingTarget: ({ node }) => inOnePass(() => lastingTarget(elementOf(node))),
  asksToSignIn: () => inOnePass(() => [...document.querySelectorAll(SIGN_IN_FIELD)].some(isDrawn)),
  labelledValues: ({ labels }, { secrets }) =>
    masked(
      inOnePass(() => labelledValues(labels)),
      secrets,
    ),
};
