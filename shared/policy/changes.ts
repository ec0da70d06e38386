// Whether changing a field is a commit. Most changes send nothing, so this takes evidence that one does.
import type { ChangeFacts, ControlFacts } from './facts';
import { isCookieBanner, isSearch, isSignIn } from './places';
import { commit, rulingOf, UNKNOWN, type Ruling } from './signals';
import { readLabel, readLabels, readProse } from './wording';

const BROWSING_CODE = /\b(searchbox|sort|order by|orderby|filter|per page|page size|lang|locale|currency)\b/;

/** Whether a submit that follows this field's change only searches, sorts, filters or signs in. */
export function onlyBrowses(field: ControlFacts): boolean {
  const label = readLabels(field.labels);
  if ((label.has('search') || BROWSING_CODE.test(field.hint)) && !label.verb) return true;
  const { place } = field;
  const choosesView = label.harmless || (label.has('local') && !label.has('asset'));
  return (choosesView && place.fields.length <= 1) || isSearch(place) || isSignIn(place) || isCookieBanner(place);
}

export function judgeChange({ labels, help, wiring }: ChangeFacts): Ruling {
  const prose = readProse(help);
  const isSaidToAct = prose.has('instant') && (prose.verb !== undefined || prose.has('prose', 'submit'));
  if (isSaidToAct && !prose.has('draft')) return commit('the text beside it says that a change is sent at once');
  const verbs = wiring ? labels.map((label) => readLabel(label).verb) : [];
  if (verbs.includes('destroy') || verbs.includes('commit'))
    return commit('changing it sends a request that does what it says');
  return wiring === 'submits' ? rulingOf({ level: 'ambiguous', why: 'changing it submits its form' }) : UNKNOWN;
}
