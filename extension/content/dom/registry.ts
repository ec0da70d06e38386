// Node ids live here, in the content script's own world, where the page can neither see nor forge them.
import { PillionError } from '#shared/protocol/errors';
import { homeOf, type NodeId } from '#shared/snapshot/marks';
import { quote } from '#shared/snapshot/notation';
import { frameAddress } from '../worker';
import { containerIdentity, type Identity, identityOf, isRedrawn, signatureOf, stillStandsFor } from './identity';
import { inOnePass } from './pass';
import { standIn } from './roles';
import { sightOf } from './visibility';
import { allRoots, matchesCss } from './tree';

interface Entry {
  serial: number;
  element: WeakRef<Element>;
  identity: Identity;
  signature: string;
  container: boolean;
  /** Another element looked just the same, so a new one cannot be told to be this one. */
  hasTwin: boolean;
}

/** How many ids of elements that have left the page are kept, in case they are drawn anew. */
const MAX_DEPARTED = 20_000;

const documentToken = crypto.getRandomValues(new Uint32Array(1))[0]?.toString(36) ?? '';

const bySerial = new Map<number, Entry>();
const bySignature = new Map<string, Entry>();
const byElement = new WeakMap<Element, Entry>();
let lastSerial = 0;
let pruneAt = MAX_DEPARTED;

function idOf({ serial }: Entry): NodeId {
  const { tabId, frameId } = frameAddress();
  return `${tabId}:${frameId}:${documentToken}:${serial}`;
}

export function nodeIdOf(element: Element): NodeId {
  return idOf(
    inOnePass(() =>
      register(element, byElement.get(element)?.container ?? matchesCss(element, 'iframe, frame, object, embed')),
    ),
  );
}

/** For a region, whose id must outlast any change to what it holds. */
export function containerIdOf(element: Element): NodeId {
  return idOf(register(element, byElement.get(element)?.container ?? true));
}

function register(element: Element, container: boolean): Entry {
  const known = byElement.get(element);
  if (known && !element.isConnected) return known;
  const identity = container ? containerIdentity(element) : identityOf(element);
  const signature = signatureOf(identity);
  if (known?.signature === signature) return known;
  const alike = bySignature.get(signature);
  let entry = known && (container || stillStandsFor(element, known.identity, identity)) ? known : undefined;
  if (!entry && alike && !alike.hasTwin && !currentElement(alike)) entry = alike;
  if (entry) {
    if (bySignature.get(entry.signature) === entry) bySignature.delete(entry.signature);
    Object.assign(entry, { element: new WeakRef(element), identity, signature });
  } else {
    entry = { serial: ++lastSerial, element: new WeakRef(element), identity, signature, container, hasTwin: false };
    if (bySerial.size > pruneAt) prune();
  }
  if (alike && alike !== entry && currentElement(alike)) alike.hasTwin = entry.hasTwin = true;
  bySerial.set(entry.serial, entry);
  bySignature.set(signature, entry);
  byElement.set(element, entry);
  return entry;
}

/** The entry's element, if that is in the page and has not come to stand for something else. */
function currentElement(entry: Entry): Element | undefined {
  const element = entry.element.deref();
  if (!element?.isConnected || byElement.get(element) !== entry) return undefined;
  return entry.container || stillStandsFor(element, entry.identity, identityOf(element)) ? element : undefined;
}

function prune(): void {
  const departed = [...bySerial.values()].filter((entry) => !entry.element.deref()?.isConnected);
  for (const entry of departed.slice(0, -MAX_DEPARTED)) {
    bySerial.delete(entry.serial);
    if (bySignature.get(entry.signature) === entry) bySignature.delete(entry.signature);
  }
  pruneAt = 2 * bySerial.size;
}

function redrawn(entry: Entry): Element | undefined {
  if (entry.hasTwin) return undefined;
  const { identity, signature, container } = entry;
  const matches = allRoots()
    .flatMap((root) => [...root.querySelectorAll(CSS.escape(identity.tag))])
    .filter((element) =>
      container ? signatureOf(containerIdentity(element)) === signature : isRedrawn(element, identity),
    )
    .filter((element) => sightOf(standIn(element)))
    // An element that was there beside it is not its successor.
    .filter((element) => (byElement.get(element)?.serial ?? Infinity) > entry.serial || isRecycled(element));
  const [match] = matches;
  if (!match || matches.length > 1) return undefined;
  register(match, container);
  return match;
}

function isRecycled(element: Element): boolean {
  const entry = byElement.get(element);
  return !!entry && !currentElement(entry);
}

export function elementOf(node: NodeId): Element {
  const entry = homeOf(node).documentToken === documentToken ? bySerial.get(Number(node.split(':')[3])) : undefined;
  if (!entry) throw new PillionError('stale_ref', 'That ref is from an earlier page. Take a snapshot for new refs.');
  const element = inOnePass(() => currentElement(entry) ?? redrawn(entry));
  if (element) return element;
  const { label, row, tag } = entry.identity;
  const was = `${entry.container || !label ? `<${tag}>` : `"${quote(label)}"`}${row?.[0] ? ` by "${quote(row[0])}"` : ''}`;
  const fate = entry.element.deref()?.isConnected
    ? 'its element now stands for something else'
    : 'it has left the page';
  throw new PillionError('stale_ref', `That ref was ${was}, and ${fate}. Take a snapshot for new refs.`);
}
