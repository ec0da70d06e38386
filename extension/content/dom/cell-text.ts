// What a cell of a table, or a part of a card, holds as a value.
import { MASK } from '#shared/policy/mask';
import { accessibleName } from './accname';
import { perPass } from './pass';
import { isSensitive } from './sensitive';
import { tidy, unclippedText } from './text';
import { sightOf } from './visibility';

const VALUED = 'input:not([type=hidden]), select, textarea, progress, meter, [role=checkbox], [role=switch]';
const PICTURED = 'img[alt], [role=img][aria-label], svg[aria-label], [title]';
const SORT_SIGNS = /\s*[▲▼△▽▴▾↑↓↕⇅⬆⬇\p{Co}]+\s*/gu;

export function fieldText(field: Element): string {
  if (isSensitive(field)) return MASK;
  if (field instanceof HTMLSelectElement) return [...field.selectedOptions].map(({ label }) => tidy(label)).join(', ');
  if (field instanceof HTMLInputElement && /^(?:checkbox|radio)$/.test(field.type)) return String(field.checked);
  return 'value' in field ? String(field.value) : (field.ariaChecked ?? '');
}

function drawnIn(cell: Element, selector: string): Element[] {
  return [...cell.querySelectorAll(selector)].filter((part) => sightOf(part)?.visible);
}

/** Its text; or else the value of its field, or the description of the tick or flag that is all it holds. */
export function cellText(cell: Element): string {
  const text = unclippedText(cell);
  if (text || !cell.firstElementChild) return text;
  const values = drawnIn(cell, VALUED).map(fieldText);
  if (values.length > 0) return values.join(' ').trim();
  const pictures = drawnIn(cell, PICTURED).filter((picture) => !picture.closest('button, [role=button]'));
  const names = pictures.map((part) =>
    tidy(part.ariaLabel ?? part.getAttribute('alt') ?? part.getAttribute('title') ?? ''),
  );
  return [...new Set(names)].join(' ').trim();
}

/** A heading that is only an icon has its name. A column that has only a box to select all rows has none. */
export const headingText = perPass((cell: Element): string => {
  const text = tidy(unclippedText(cell).replace(SORT_SIGNS, ' '));
  if (text || cell.querySelector('input, select, [role=checkbox]')) return text;
  const titled = cell.querySelector('[title]')?.getAttribute('title');
  return tidy(titled ?? accessibleName(cell, true)).slice(0, 60);
});
