// What a dialog or form is for, which decides what "OK" or "Submit" means there.
import type { FieldKind, Place } from './facts';
import { readLabel, readProse, wordCount } from './wording';

/** More text than this is a page in a dialog, where some verb is bound to occur. */
const QUESTION_LENGTH = 400;
const MAX_SIGN_IN_FIELDS = 3;

export function countFields({ fields }: Place, ...kinds: FieldKind[]): number {
  return fields.filter(({ kind }) => kinds.includes(kind)).length;
}

export function isSearch(place: Place): boolean {
  if (countFields(place, 'long', 'email', 'password', 'current-password', 'card', 'file') > 0) return false;
  if (/\b(search|filters?|facets?|sort|pagination|pager)\b/.test(place.hint)) return true;
  const title = readLabel(place.title);
  if (title.has('search') && title.harmless) return true;
  return place.kind === 'form' && countFields(place, 'search') > 0 && countFields(place, 'text') === 0;
}

export function isSignIn(place: Place): boolean {
  const typed = place.fields.length - countFields(place, 'choice', 'code');
  if (typed > MAX_SIGN_IN_FIELDS || countFields(place, 'long', 'card', 'file') > 0) return false;
  const passwords = countFields(place, 'password', 'current-password');
  const { verb, has } = readProse(place.title);
  if (verb || passwords > 1) return false;
  if (has('signIn') || /\b(log ?in|sign ?in|session|2fa|mfa|two factor)\b/.test(place.hint))
    return place.fields.length > 0;
  // A password with no name beside it confirms something grave.
  return countFields(place, 'current-password') === 1 && typed === 2;
}

export function isCookieBanner(place: Place): boolean {
  if (countFields(place, 'long', 'email', 'text', 'card') > 0) return false;
  if (/\b(cookies?|gdpr|cmp|onetrust|didomi)\b/.test(place.hint)) return true;
  const prose = readProse(`${place.title}\n${place.text}`);
  return (
    prose.has('cookie') &&
    !prose.asked &&
    !prose.warns &&
    (place.kind !== 'form' || prose.has('assent') || place.buttons.length > 0)
  );
}

export function isPicker(place: Place): boolean {
  const title = readLabel(place.title);
  if (title.verb || title.has('asset') || countFields(place, 'long', 'email', 'card') > 0) return false;
  return place.hasCalendar || /picker|calendar/.test(place.hint) || (place.kind === 'dialog' && title.has('local'));
}

/** A select that says what "Apply" will do to the ticked rows. */
export function hasBulkAction({ chosen }: Place): boolean {
  return chosen.some((option) => {
    const { verb } = readLabel(option);
    return wordCount(option) <= 5 && (verb === 'destroy' || verb === 'commit' || verb === 'send');
  });
}

export function warns({ title, text }: Place): boolean {
  return readProse(`${title}\n${text}`).warns;
}

/** What saying yes here would do: `grave` deletes, or cannot be undone. Nothing for a mere notice. */
export function consequenceOfYes(place: Place): 'grave' | 'commit' | undefined {
  const isShort = place.text.length <= QUESTION_LENGTH;
  const prose = readProse(isShort ? `${place.title}\n${place.text}` : place.title);
  const isChoice = prose.asks || place.buttons.some((label) => /\p{L}/u.test(label));
  if (!isChoice) return prose.verb && warns(place) ? 'grave' : undefined;
  if (prose.verb === 'destroy' || warns(place)) return 'grave';
  if (prose.verb || prose.has('prose')) return 'commit';
  // A bare "Are you sure?" guards something; "Are you sure you want to leave?" says what.
  return prose.has('sure') && wordCount(place.text) <= 5 && !prose.has('browse', 'ends') ? 'commit' : undefined;
}
