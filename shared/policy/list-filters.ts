// Whether a form only narrows the list below it. A form of settings or of bulk actions can have the same shape and the
// same "Apply", so its fields must show it.
import type { ListField, Surroundings } from './facts';
import { countFields, warns } from './places';
import { readLabel } from './wording';
import { ORDER } from './words/code';

const NARROWING_CODE = /\b(filter|sort|order by|orderby|ordering|per page|page size|min|max|since|until)\b/;
const RANGE_CODE = /\b(from|to|after|before)\b/;
const ACTING_CODE = /\b(actions?|bulk|operation|assign|set|new|default)\b/;
/** The option that leaves nothing out. */
const EVERYTHING =
  /^\P{L}*((all|any|alle|tous|toutes|tod[oa]s|tutt[ie]|все|всі|усі|wszystkie|tümü|semua|tất cả|الكل|सभी|전체)(?![\p{L}\p{M}])|すべて|全部|所有|ทั้งหมด)/iu;

function narrows({ label, hint, kind, firstOption = '' }: ListField): boolean {
  if (kind === 'search' || readLabel(label).has('search')) return true;
  return EVERYTHING.test(firstOption) || NARROWING_CODE.test(hint) || (kind === 'date' && RANGE_CODE.test(hint));
}

function acts({ label, hint }: ListField): boolean {
  return ACTING_CODE.test(`${hint} ${label.toLowerCase()}`);
}

export function isListFilter(place: Surroundings): boolean {
  if (countFields(place, 'text', 'search', 'date', 'choice') < place.fields.length) return false;
  const { overList: fields = [], title, chosen } = place;
  const narrowing = fields.filter(narrows).length;
  if (narrowing === 0 || narrowing * 2 < fields.length || fields.some(acts)) return false;
  return !warns(place) && ![title, ...chosen].some((text) => readLabel(text).verb || ORDER.test(text));
}
