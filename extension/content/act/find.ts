// Choosing among a frame's candidates for a target.
import type { ActApi, Found, Purpose } from '#messages/act';
import type { ParamsOf } from '#messages/rpc';
import { BEHIND_MODAL, FIT, isWholePart, likeness } from '#shared/targets/fit';
import { allControls } from '../dom/controls';
import { describe } from '../dom/describe';
import { isDrawn, openModal } from '../dom/drawn';
import { labelsOf } from '../dom/labels';
import { isOverModal } from '../dom/modal';
import { nameOf } from '../dom/names';
import { containerIdOf, elementOf, nodeIdOf } from '../dom/registry';
import { visibleText } from '../dom/text';
import { flatClosest, flatContains, matchesCss, pageRoot, referencedBy } from '../dom/tree';
import { hoverAnchorOf } from './aim';
import { type Candidate, candidatesFor, concealedControls } from './candidates';
import { contextOf, nearestWithin, recordAround } from './containers';
import { FRAME } from './frames';
import { fullLookup, keptLookup, type Lookup } from './lookup';

const MATCHES_LISTED = 10;
const SUGGESTIONS = 5;
const ANCHORS_TRIED = 50;
const SEGMENT = '[role=slider], input[type=range], input[maxlength="1"]';
const NOT_FIELDS = /^(link|button|clickable|tab|menuitem|treeitem|option)$/;

type Search = ParamsOf<ActApi['find']>;

/** Lower is more likely meant. */
function preference({ kind, role }: Candidate, purpose: Purpose): number {
  if (purpose === 'read') return { control: 0, group: 1, text: 2 }[kind];
  if (purpose === 'click') return { control: 0, text: 1, group: 2 }[kind];
  if (kind === 'control') return NOT_FIELDS.test(role) ? 2 : 0;
  return kind === 'group' ? 1 : 3;
}

/** A field called "Email *" is meant before a heading that says "Email", so kind outranks case and spacing. */
function rankOf(candidate: Candidate, purpose: Purpose, isBehind: boolean): number {
  const isTitle = purpose === 'set' && candidate.role === 'heading';
  const isPartial = candidate.fit > FIT.loose || isTitle;
  return (
    (isPartial ? 2 * BEHIND_MODAL : 0) +
    (isBehind ? BEHIND_MODAL : 0) +
    preference(candidate, purpose) * 4 +
    candidate.fit
  );
}

function lowest<T>(items: T[], score: (item: T) => number): { items: T[]; score: number } {
  const scores = items.map(score);
  const least = scores.reduce((a, b) => Math.min(a, b), Number.MAX_SAFE_INTEGER);
  return { items: items.filter((_, i) => scores[i] === least), score: least };
}

function captionsOf(element: Element): Element[] {
  return [...labelsOf(element), ...referencedBy(element, 'aria-labelledby')];
}

/** Whether `part` only serves `whole`: its list, its wrapper, its hidden twin, or a later box under the same label. */
function isPartOf(part: Element, whole: Element): boolean {
  if (['aria-controls', 'aria-owns'].some((link) => referencedBy(whole, link).includes(part)))
    return !matchesCss(whole, 'button:not([role=combobox]), a');
  if (flatContains(part, whole)) return true;
  const [ours, theirs] = [captionsOf(part), captionsOf(whole)];
  if (!ours.some((caption) => theirs.includes(caption)) || nameOf(part) !== nameOf(whole)) return false;
  const worth = (element: Element) =>
    Number(isDrawn(element)) * 2 + Number(matchesCss(element, 'input, textarea, select, [role=combobox]'));
  const isLater = (whole.compareDocumentPosition(part) & Node.DOCUMENT_POSITION_FOLLOWING) !== 0;
  return (
    worth(whole) > worth(part) ||
    (worth(whole) === worth(part) && isLater && matchesCss(part, 'input, [role=spinbutton]'))
  );
}

/** The thumbs of one slider, or the boxes of one code, side by side. */
function areSegments([first, ...rest]: Element[]): boolean {
  const widget = first?.parentElement?.parentElement;
  if (!matchesCss(first, SEGMENT) || !widget || matchesCss(widget, 'body, form, tbody, ul')) return false;
  return (
    rest.every((element) => matchesCss(element, SEGMENT) && widget.contains(element)) &&
    visibleText(widget, 200).replace(/[^\p{L}]/gu, '').length <= nameOf(first).length
  );
}

function oneForEachWidget(candidates: Candidate[]): Candidate[] {
  if (candidates.length > MATCHES_LISTED) return candidates;
  if (candidates.length > 1 && areSegments(candidates.map(({ element }) => element))) return candidates.slice(0, 1);
  const kept = candidates.filter(
    ({ element }) => !candidates.some((other) => other.element !== element && isPartOf(element, other.element)),
  );
  return kept.length > 0 ? kept : candidates;
}

function fitting(lookup: Lookup, query: Search['query'] & { isWhole?: true }): Candidate[] {
  const candidates = candidatesFor(lookup, query);
  if (query.kind !== 'text' || !query.isWhole) return candidates;
  return candidates.filter(
    ({ element, fit }) => fit <= FIT.loose || isWholePart(query.text, visibleText(element, 300)),
  );
}

/** The anchors that `within` names, best fit first, in groups that fit equally. */
function anchorsFor(
  lookup: Lookup,
  within: NonNullable<Search['within']>,
  isBehind: (element: Element) => boolean,
): Candidate[][] {
  if (within.kind === 'node') return [[{ element: elementOf(within.node), fit: FIT.exact, kind: 'group', role: '' }]];
  const tiers = Map.groupBy(
    fitting(lookup, within),
    ({ element, fit }) => Number(isBehind(element)) * 4 + Math.max(fit, FIT.loose),
  );
  const ordered = [...tiers].sort(([a], [b]) => a - b).map(([, anchors]) => anchors.slice(0, ANCHORS_TRIED));
  // "Invoice 10" must not fall back on "Invoice 104" merely because its own row lacks the target.
  return ordered.filter((tier, i) => i === 0 || tier[0]?.fit !== FIT.part);
}

function narrow(elements: Element[], tiers: Candidate[][]): { inside: Set<Element>; isPartial: boolean } {
  for (const anchors of tiers) {
    const groups = anchors.flatMap(({ element }) => nearestWithin(element, elements) ?? []);
    const tightest = groups.filter(
      ({ container }) =>
        !groups.some((other) => other.container !== container && flatContains(container, other.container)),
    );
    if (tightest.length > 0)
      return { inside: new Set(tightest.flatMap(({ inside }) => inside)), isPartial: anchors[0]?.fit === FIT.part };
    // The row that is named in full lacks the target. Rows that only mention that name are not meant.
    if (anchors.some(({ element }) => element.closest('tr, li, [role=row]'))) break;
  }
  return { inside: new Set(), isPartial: false };
}

/** A label may name a field from outside the record, so labels are looked at wherever they are. */
function inside(lookup: Lookup, records: Element[]): Lookup {
  const held = new Set(records);
  const covers = (element: Element) => !!flatClosest(element, (at) => held.has(at) || at.localName === 'label');
  return { ...lookup, covers };
}

/** The kept names settle a search that has a whole match. Only the whole page can show that there is none. */
export function find(search: Search): Found {
  const modal = openModal();
  const byWords = search.query.kind === 'text' && search.query.text !== '' && search.within?.kind !== 'css';
  const quick = byWords ? findIn(keptLookup({ wholeOnly: !search.within }), search, modal) : undefined;
  const isSettled = quick && quick.rank < BEHIND_MODAL && quick.matches.every(({ partial }) => !partial);
  return isSettled ? quick : findIn(fullLookup(), search, modal);
}

function findIn(page: Lookup, { query, within, purpose, frames }: Search, modal: Element | undefined): Found {
  const isBehind = (element: Element) =>
    modal !== undefined && !flatContains(modal, element) && !isOverModal(element, modal);
  const tiers = within && anchorsFor(page, within, isBehind);
  const records = tiers?.flat().map(({ element }) => recordAround(element));
  const lookup = records?.every((record) => record !== undefined) ? inside(page, records) : page;
  const keep = (elements: Element[]) =>
    tiers ? narrow(elements, tiers) : { inside: new Set(elements), isPartial: false };

  const owners = frames.map(elementOf);
  const framing = tiers?.[0]?.filter((anchor) => owners.some((owner) => flatContains(anchor.element, owner))) ?? [];
  const all = fitting(lookup, query)
    // "Archive" is no way to point at the word "Archived".
    .filter(({ kind, fit }) => purpose === 'read' || kind !== 'text' || fit !== FIT.part)
    // An anchor that holds a frame is not widened: what it lacks is in that frame.
    .filter(({ element }) => framing.length === 0 || framing.some((anchor) => flatContains(anchor.element, element)));
  const whole = all.filter(({ fit, kind }) => fit <= FIT.loose && kind !== 'text');
  // A heading or a sentence near the anchor must not stop the widening short of the control itself.
  let kept = keep(whole.map(({ element }) => element));
  if (kept.inside.size === 0 || !tiers) kept = keep(all.map(({ element }) => element));
  const best = lowest(
    all.filter(({ element }) => kept.inside.has(element)),
    (candidate) => rankOf(candidate, purpose, isBehind(candidate.element)),
  );
  const matches = query.kind === 'css' ? best.items : oneForEachWidget(best.items);

  const needsReveal =
    purpose === 'click' && matches.every(({ fit, kind }) => fit > FIT.loose || (kind !== 'control' && tiers));
  const concealedIn = needsReveal
    ? [...keep(concealedControls(lookup, query)).inside]
        .slice(0, MATCHES_LISTED)
        .flatMap((control) => hoverAnchorOf(control) ?? [])
    : [];
  const contained = tiers && matches.length === 0 ? keep(owners).inside : undefined;
  return {
    matches: matches.slice(0, MATCHES_LISTED).map(({ element, kind, fit }) => ({
      node: kind === 'group' ? containerIdOf(element) : nodeIdOf(element),
      label: describe(element),
      context: matches.length > 1 || frames.length > 0 || window !== window.parent ? contextOf(element) : '',
      partial: fit > FIT.loose || kept.isPartial,
    })),
    count: matches.length,
    rank: best.score,
    concealedIn: [...new Set(concealedIn)].map(nodeIdOf),
    hasContainer: tiers !== undefined && tiers.length > 0,
    hasFrames: page.select(FRAME).length > 0,
    frames: owners.map((owner) => {
      if (!isDrawn(owner)) return 'hidden';
      if (contained?.has(owner)) return 'contained';
      return isBehind(owner) ? 'behind' : 'open';
    }),
  };
}

export function suggest(text: string): { label: string; likeness: number }[] {
  return allControls(pageRoot())
    .slice(0, 2000)
    .map((element) => ({ element, likeness: likeness(text, nameOf(element)) }))
    .sort((a, b) => b.likeness - a.likeness)
    .slice(0, SUGGESTIONS)
    .map(({ element, likeness }) => ({ label: describe(element), likeness }));
}
