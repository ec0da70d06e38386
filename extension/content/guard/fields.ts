// The fields of a form or dialog, by what they are for.
import type { FieldKind } from '#shared/policy/facts';
import { identifierWords, readLabel } from '#shared/policy/wording';
import { isDrawn } from '../dom/drawn';
import { labelsOf } from '../dom/labels';
import { standIn } from '../dom/roles';
import { flatChildren, isElement, matchesCss } from '../dom/tree';
import { FIELD, takesText } from '../dom/field-kinds';

export { FIELD, takesText };

export const BUTTON = 'button, [role=button], input:is([type=submit], [type=button], [type=image])';

const MAX_VISITED = 4000;

/** Drawn matches under `root`, through shadow roots. Each is taken whole, and a huge root only in part. */
export function drawnWithin(root: Element, selector: string): Element[] {
  const found: Element[] = [];
  const pending = [root];
  for (let visited = 0, at = pending.pop(); at && visited < MAX_VISITED; visited++, at = pending.pop()) {
    if (at === root || !matchesCss(at, selector) || matchesCss(at, '[role=combobox]:has(input)')) {
      pending.push(...flatChildren(at).filter(isElement).slice(0, MAX_VISITED).reverse());
    } else if (isDrawn(standIn(at))) found.push(at);
  }
  return found;
}

/** What the page's code calls an element, as words. */
export function codeWords(element: Element): string {
  const names = ['id', 'name', 'class', 'role', 'data-testid', 'data-icon', 'data-action'];
  return identifierWords(names.map((name) => element.getAttribute(name)?.slice(0, 200) ?? '').join(' '));
}

function isSearchField(field: Element): boolean {
  if (matchesCss(field, '[type=search], [role=searchbox], [enterkeyhint=search], [inputmode=search]')) return true;
  if (/^(q|s|query|search\w*|keywords?|term)$/i.test(field.getAttribute('name') ?? '')) return true;
  const labels = [field.ariaLabel, field.getAttribute('placeholder'), labelsOf(field)[0]?.textContent];
  return labels.some((label) => {
    const wording = readLabel(label ?? '');
    return wording.has('search') && wording.harmless && !wording.has('chat');
  });
}

export function kindOf(field: Element): FieldKind {
  const type = field instanceof HTMLInputElement ? field.type : '';
  const purpose = field.getAttribute('autocomplete') ?? '';
  if (type === 'file') return 'file';
  if (!takesText(field)) return 'choice';
  if (purpose.includes('current-password')) return 'current-password';
  if (purpose.includes('one-time-code') || field.getAttribute('maxlength') === '1') return 'code';
  if (type === 'password') return 'password';
  if (/\bcc-/.test(purpose)) return 'card';
  if (/date|time|month|week/.test(type)) return 'date';
  if (type === 'email') return 'email';
  if (isSearchField(field)) return 'search';
  return type === '' ? 'long' : 'text';
}

export function isTicked(field: Element): boolean | undefined {
  if (matchesCss(field, 'input:is([type=checkbox], [type=radio])')) return matchesCss(field, ':checked');
  return matchesCss(field, '[role=checkbox], [role=radio], [role=switch]') ? field.ariaChecked === 'true' : undefined;
}

/** Unmasked, so never for display. */
export function rawValue(field: Element): string {
  const ticked = isTicked(field);
  if (ticked !== undefined) return ticked ? 'on' : '';
  if (field instanceof HTMLSelectElement) return [...field.selectedOptions].map(({ value }) => value).join('\n');
  if (field instanceof HTMLInputElement && field.files) {
    return [...field.files].map(({ name, size, lastModified }) => `${name} ${size} ${lastModified}`).join('\n');
  }
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) return field.value;
  return field.ariaValueNow ?? field.textContent ?? '';
}
