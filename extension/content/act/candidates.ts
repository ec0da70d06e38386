// Everything in this frame that a query could mean.
import type { Query } from '#messages/act';
import { PillionError } from '#shared/protocol/errors';
import { FIT, type Fit, fitter, squash } from '#shared/targets/fit';
import { worksUnseen } from '../dom/controls';
import { isDrawn } from '../dom/drawn';
import { containerName, nameOf } from '../dom/names';
import { ariaRole, controlRole, declaredRole } from '../dom/roles';
import { visibleText } from '../dom/text';
import { childrenOf, flatClosest, isElement, isText, matchesCss } from '../dom/tree';
import { hintsOf } from '../model/kept-names';
import type { Lookup } from './lookup';

export interface Candidate {
  element: Element;
  fit: Fit;
  kind: 'control' | 'group' | 'text';
  role: string;
}

const NAMED =
  'fieldset, dialog, table, iframe, figure, img[alt], [aria-label], [aria-labelledby], [title], [role=dialog], [role=alertdialog], [role=radiogroup], [role=listbox]';
const CONCEALABLE = 'a[href], button, [role=button], [role=menuitem], [role=link], [onclick]';
const TAG_ROLES: Record<string, string> = {
  fieldset: 'group',
  iframe: 'frame',
  img: 'image',
  tr: 'row',
  td: 'cell',
  th: 'cell',
  ul: 'list',
  ol: 'list',
  section: 'region',
  h1: 'heading',
  h2: 'heading',
  h3: 'heading',
  h4: 'heading',
  h5: 'heading',
  h6: 'heading',
};
/** Roles that a model may give for one another. */
const KINDRED_ROLES = [
  ['textbox', 'searchbox', 'spinbutton', 'editor'],
  ['select', 'combobox', 'listbox'],
  // A drop-down may take its role only once it has something to offer.
  ['combobox', 'clickable'],
  ['checkbox', 'switch', 'menuitemcheckbox'],
  ['group', 'radiogroup'],
  ['dialog', 'alertdialog'],
  ['image', 'img'],
  ['nav', 'navigation'],
  ['button', 'clickable'],
];
const LONGEST_LABEL = 2000;

function roleOf(element: Element): string {
  return ariaRole(element) ?? TAG_ROLES[element.localName] ?? element.localName;
}

function bestFit(labels: (string | null)[], fitOf: (label: string) => Fit | undefined): Fit | undefined {
  return labels.flatMap((label) => (label ? (fitOf(label) ?? []) : [])).sort((a, b) => a - b)[0];
}

/** The innermost elements whose text holds the query's. Only the branches that hold it are walked. */
function holdersOf(lookup: Lookup, text: string): Element[] {
  const tight = squash(text);
  const holds = (node: Node) => lookup.textOf(node).includes(tight);
  const holders: Element[] = [];
  const pending: ParentNode[] = lookup.roots.map((root) => (root === document ? (document.body ?? root) : root));
  for (let parent = pending.pop(); parent; parent = pending.pop()) {
    const holding = childrenOf(parent).filter(holds);
    const inner = holding.filter(isElement).filter((child) => !matchesCss(child, 'script, style, textarea, select'));
    for (const child of inner.reverse()) pending.push(child);
    const isOwn = holding.some(isText);
    if (parent instanceof Element && (isOwn || inner.length === 0)) holders.push(parent);
    else if (parent instanceof ShadowRoot && isOwn) holders.push(parent.host);
  }
  return holders;
}

/** What text stands for: the field of its label, the control that it is in, or the group that it heads. */
function standsFor(holder: Element): Omit<Candidate, 'fit'> {
  const around = flatClosest(holder, (at) => controlRole(at) || matchesCss(at, 'label, legend'));
  const control = around instanceof HTMLLabelElement && around.control ? around.control : around;
  const role = control && controlRole(control);
  if (control && role && (isDrawn(control) || worksUnseen(control))) return { element: control, kind: 'control', role };
  if (around?.parentElement && matchesCss(around, 'fieldset > legend'))
    return { element: around.parentElement, kind: 'group', role: 'group' };
  return {
    element: holder,
    kind: 'text',
    role: holder.closest('h1, h2, h3, h4, h5, h6, [role=heading]') ? 'heading' : roleOf(holder),
  };
}

function byText(lookup: Lookup, text: string): Candidate[] {
  const fitOf = text === '' ? () => FIT.exact : fitter(text);
  const tight = squash(text);
  const found = new Map<Element, Candidate>();
  const offer = (candidate: Omit<Candidate, 'fit'>, fit: Fit | undefined) => {
    if (fit !== undefined && fit < (found.get(candidate.element)?.fit ?? Number.POSITIVE_INFINITY))
      found.set(candidate.element, { ...candidate, fit });
  };
  for (const element of lookup.controlsWith(tight)) {
    const fit = bestFit([nameOf(element) || ' ', ...hintsOf(element)], fitOf);
    if (fit !== undefined) offer({ element, kind: 'control', role: controlRole(element) ?? 'clickable' }, fit);
  }
  for (const element of lookup.select(text === '' ? `${NAMED}, [role], main, nav, form` : NAMED)) {
    if (
      found.has(element) ||
      !lookup.covers(element) ||
      !lookup.containerMayHold(element, tight) ||
      declaredRole(element)
    )
      continue;
    const fit = bestFit([containerName(element) || ' ', ...hintsOf(element)], fitOf);
    if (fit === undefined || !isDrawn(element)) continue;
    const around = matchesCss(element, 'img, svg, i, span') ? standsFor(element) : undefined;
    offer(around?.kind === 'control' ? around : { element, kind: 'group', role: roleOf(element) }, fit);
  }
  for (const holder of text === ''
    ? []
    : holdersOf(lookup, text).filter((each) => lookup.mayMatch(each, tight) && lookup.covers(each) && isDrawn(each))) {
    const own = childrenOf(holder)
      .filter(isText)
      .map(({ data }) => data);
    const whole = visibleText(holder, LONGEST_LABEL);
    const fit = bestFit([whole, whole.length === LONGEST_LABEL ? holder.textContent : ''], fitOf);
    const meant = standsFor(holder);
    // One line of a card names the card, but a word that is set in bold does not name its whole button.
    const isFragment =
      meant.element !== holder &&
      getComputedStyle(holder).display === 'inline' &&
      (found.has(meant.element) || (meant.kind === 'control' && fitOf(nameOf(meant.element)) !== undefined));
    if (fit !== undefined && !isFragment)
      offer(meant, meant.kind === 'text' ? (bestFit([whole, ...own], fitOf) ?? fit) : fit);
  }
  return [...found.values()];
}

function bySelector(lookup: Lookup, selector: string): Candidate[] {
  let elements: Element[];
  try {
    elements = lookup.select(selector);
  } catch {
    throw new PillionError('bad_args', `${JSON.stringify(selector)} is not a valid CSS selector.`);
  }
  const drawn = elements.filter((element) => isDrawn(element) || worksUnseen(element));
  return drawn.map((element) => ({ element, fit: FIT.exact, kind: 'control', role: roleOf(element) }));
}

export function candidatesFor(lookup: Lookup, query: Query): Candidate[] {
  if (query.kind === 'css') return bySelector(lookup, query.selector);
  const { text, role } = query;
  const candidates = byText(lookup, text);
  if (!role) return candidates;
  const exact = candidates.filter((candidate) => candidate.role === role);
  if (exact.length > 0) return exact;
  const kin = KINDRED_ROLES.filter((roles) => roles.includes(role)).flat();
  const holders = candidates.flatMap(({ element, fit, kind }): Candidate[] => {
    const holder = kind === 'control' ? undefined : flatClosest(element, (at) => roleOf(at) === role);
    return holder ? [{ element: holder, fit, kind: 'group', role }] : [];
  });
  return [...candidates.filter((candidate) => kin.includes(candidate.role)), ...holders];
}

/** Controls with this very label that are in the page but not drawn, such as a row's actions before it is hovered. */
export function concealedControls(lookup: Lookup, query: Query): Element[] {
  if (query.kind === 'css') return lookup.select(query.selector);
  const fitOf = fitter(query.text);
  return lookup.select(CONCEALABLE).filter((control) => {
    if (!lookup.covers(control)) return false;
    const fit = bestFit([control.textContent, ...hintsOf(control)], fitOf);
    return fit !== undefined && fit <= FIT.loose && !isDrawn(control);
  });
}
