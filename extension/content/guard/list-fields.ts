// The fields of a form that stands over a list, which it may only narrow.
import type { ListField } from '#shared/policy/facts';
import { nameOf } from '../dom/names';
import { matchesCss } from '../dom/tree';
import { codeWords, isTicked, kindOf } from './fields';

const ITEM = 'tr, li, article, [role=row], [role=listitem]';
const NO_RESULTS = 'nav, footer, aside, form, [role=navigation]';
const MAX_FIELDS = 30;
const LEVELS_UP = 3;
const SIBLINGS_READ = 3;

function holdsItems(box: Element): boolean {
  const item = matchesCss(box, ITEM) ? box : box.querySelector(ITEM);
  return item !== null && !item.closest(NO_RESULTS);
}

function precedesList(form: Element): boolean {
  let box: Element | null = form;
  for (let level = 0; box && box !== document.body && level < LEVELS_UP; level++, box = box.parentElement) {
    let next = box.nextElementSibling;
    for (let read = 0; next && read < SIBLINGS_READ; read++, next = next.nextElementSibling)
      if (holdsItems(next)) return true;
  }
  return false;
}

/** Nothing while a row is ticked, since the form may be about to act on it. */
export function fieldsOverList(form: Element, fields: Element[]): ListField[] | undefined {
  if (fields.length > MAX_FIELDS || !precedesList(form)) return undefined;
  const ticks = [...document.querySelectorAll(`:is(${ITEM}) [type=checkbox]:checked`)];
  if (ticks.some((tick) => !form.contains(tick) || tick.closest('tr'))) return undefined;
  return fields
    .filter((field) => isTicked(field) === undefined)
    .map((field) => ({
      label: nameOf(field),
      hint: codeWords(field),
      kind: kindOf(field),
      firstOption: field instanceof HTMLSelectElement ? field.options[0]?.text : undefined,
    }));
}
