// Watches the fields around an edit, whatever widget makes it, so that nothing is lost there without a word.
import { MASK } from '#shared/policy/mask';
import { quote } from '#shared/snapshot/notation';
import { describe } from '../dom/describe';
import { isDrawn } from '../dom/drawn';
import { isTextBox } from '../dom/field-kinds';
import { inOnePass } from '../dom/pass';
import { selectAll } from '../dom/select-all';
import { isSensitive } from '../dom/sensitive';
import { flatContains } from '../dom/tree';

const HOLDERS = `textarea, select, input:not([type=hidden], [type=radio], [type=button], [type=submit], [type=reset],
  [type=image], [type=file], [role=combobox], [readonly]), [contenteditable]:not([contenteditable=false])`;
const LISTED = 12;
const LONGEST_QUOTE = 600;

interface Edits {
  targets: Element[];
  /** What each field held before the first edit, unless that was nothing. */
  before: Map<Element, string>;
  roots: Set<Node>;
  /** A field that takes the focus during an edit is part of the widget, as the boxes of a code are. */
  entered: Set<Element>;
  ended: AbortController;
}

let edits: Edits | undefined;
/** The fields that were set, as they stood when they were last read back. */
const left = new Map<Element, string>();

function contentOf(field: Element): string {
  if (field instanceof HTMLSelectElement)
    return field.value === '' ? '' : [...field.selectedOptions].map(({ label }) => label).join(', ');
  if (field instanceof HTMLInputElement && field.type === 'checkbox') return field.checked ? 'checked' : '';
  return isTextBox(field) ? field.value : field.textContent.trim();
}

function shown(field: Element, content: string): string {
  return isSensitive(field) ? MASK : `"${quote(content, LONGEST_QUOTE)}"`;
}

export function beginEdit(target: Element): void {
  edits ??= { targets: [], before: new Map(), roots: new Set(), entered: new Set(), ended: new AbortController() };
  const { targets, before, roots, entered, ended } = edits;
  targets.push(target);
  const root = target.getRootNode() as Document | ShadowRoot;
  // Once a block has been removed, nothing tells that it lay in the target.
  for (const field of before.keys()) if (target.contains(field)) before.delete(field);
  if (roots.has(root)) return;
  roots.add(root);
  for (const field of selectAll(root, HOLDERS)) {
    const content = contentOf(field);
    if (content !== '' && !target.contains(field)) before.set(field, content);
  }
  const enter = ({ target: field }: Event) => field instanceof Element && entered.add(field);
  for (const type of ['focusin', 'click']) root.addEventListener(type, enter, { capture: true, signal: ended.signal });
}

/** Any other step may well send or clear the form. */
export function forgetEdits(): void {
  edits?.ended.abort();
  edits = undefined;
  left.clear();
}

function lossOf(field: Element, was: string): string | undefined {
  if (field.isConnected)
    return isDrawn(field) ? `also changed: ${describe(field)}, which had ${shown(field, was)}` : undefined;
  // A form comes and goes with a wizard's step, but a block of a document is the person's text.
  const isGone = field.hasAttribute('contenteditable') && !document.body.textContent.includes(was);
  return isGone ? `also removed: ${shown(field, was)}` : undefined;
}

/** Tells of each field that held something, was no target, and holds it no longer. */
export function endEdits(): string[] {
  if (!edits) return [];
  const { targets, before, entered, ended } = edits;
  ended.abort();
  edits = undefined;
  for (const field of [...targets, ...entered])
    if (isTextBox(field) || field instanceof HTMLSelectElement) leave(field);

  const isMeant = (field: Element) =>
    entered.has(field) || targets.some((target) => flatContains(target, field) || flatContains(field, target));
  const changed = [...before].filter(
    ([field, was]) => (!field.isConnected || contentOf(field) !== was) && !isMeant(field),
  );
  const losses = inOnePass(() => changed.slice(0, 10 * LISTED).flatMap(([field, was]) => lossOf(field, was) ?? []));
  return losses.length > LISTED ? [...losses.slice(0, LISTED), 'and more fields that were no target'] : losses;
}

function leave(field: Element): void {
  left.set(field, contentOf(field));
  field.addEventListener('input', noteRetyped);
}

/** What the person or a later step enters is no drift. */
function noteRetyped({ isTrusted, currentTarget }: Event): void {
  if (isTrusted && currentTarget instanceof Element) left.delete(currentTarget);
}

export function takeDrifted(): string[] {
  const letters = (text: string) => text.replace(/[^\p{L}\p{N}]/gu, '').toLowerCase();
  const drifted = [...left].filter(([field, was]) => {
    const now = contentOf(field);
    // Pages empty a field once they have used it, and reformat one at their leisure.
    return field.isConnected && was !== '' && now !== '' && !letters(now).includes(letters(was));
  });
  for (const [field] of drifted) left.delete(field);
  return drifted.slice(0, LISTED).map(([field, was]) => `${describe(field)}, which was set to ${shown(field, was)}`);
}
