// What a dialog or form is for, which decides what "OK" or "Submit" means there.
import type { FieldKind, Surroundings } from './facts';
import { readLabel, readLabels, readProse, wordCount } from './wording';

/** More text than this is a page in a dialog, where some verb is bound to occur. */
const QUESTION_LENGTH = 400;
const MAX_SIGN_IN_FIELDS = 3;

export function countFields({ fields }: Surroundings, ...kinds: FieldKind[]): number {
  return fields.filter(({ kind }) => kinds.includes(kind)).length;
}

export function isSearch(place: Surroundings): boolean {
  if (countFields(place, 'long', 'email', 'password', 'current-password', 'card', 'file') > 0) return false;
  if (/\b(search|filters?|facets?|sort|pagination|pager)\b/.test(place.hint)) return true;
  const title = readLabel(place.title);
  if (title.has('search') && title.harmless) return true;
  return place.kind === 'form' && countFields(place, 'search') > 0 && countFields(place, 'text') === 0;
}

/** More fields than a sign-in has. German and Dutch use one word for signing in and for enrolling. */
export function asksForDetails(place: Surroundings): boolean {
  const typed = place.fields.length - countFields(place, 'choice', 'code', 'search');
  return typed > MAX_SIGN_IN_FIELDS || countFields(place, 'long', 'card', 'file') > 0;
}

/** A password or a one-time code mostly signs in, but it also releases payments. */
export function confirmsSomething({ title, text }: Surroundings): boolean {
  const { verb, has } = readProse(`${title}\n${text}`);
  return verb === 'destroy' || verb === 'commit' || has('warning') || /\p{Sc}/u.test(title + text);
}

export function isNewsletter({ title, text, hint }: Surroundings): boolean {
  return /newsletter|nieuwsbrief/i.test(`${title} ${text} ${hint}`);
}

/** A name and a password, under nothing that speaks of making an account or of any other deed. */
export function hasOnlyCredentials(place: Surroundings): boolean {
  const isPair = countFields(place, 'text', 'email') === 1 && countFields(place, 'password') === 1;
  if (!isPair || place.fields.length - countFields(place, 'choice') > 2) return false;
  const isNew = /\b(new|register|sign ?up|join|users)\b/.test(place.hint);
  return !isNew && !readLabel(place.title).verb && !confirmsSomething(place);
}

/** The first page of a sign-in that takes two. */
function asksWhoSignsIn(place: Surroundings): boolean {
  const typed = place.fields.length - countFields(place, 'choice');
  const { has, verb } = readLabel(place.title);
  return typed === 1 && countFields(place, 'email', 'text') === 1 && has('signIn') && !verb && !isNewsletter(place);
}

export function isSignIn(place: Surroundings): boolean {
  if (asksWhoSignsIn(place)) return true;
  const passwords = countFields(place, 'password', 'current-password');
  if (asksForDetails(place) || passwords > 1 || passwords + countFields(place, 'code') === 0) return false;
  const title = readLabel(place.title);
  if (title.has('signIn')) return true;
  if (title.verb) return false;
  if (/\b(log ?in|sign ?in|auth|authenticate|sessions?|2fa|mfa|two factor)\b/.test(place.hint)) return true;
  if (countFields(place, 'code') === place.fields.length)
    return !confirmsSomething(place) && !readProse(`${place.title}\n${place.text}`).has('asset');
  const isKnownPassword = countFields(place, 'current-password') === 1 || readLabels(place.buttons).has('forgot');
  // A password with no name beside it confirms something grave.
  return isKnownPassword && countFields(place, 'text', 'email') > 0;
}

export function isCookieBanner(place: Surroundings): boolean {
  if (countFields(place, 'long', 'email', 'text', 'card') > 0) return false;
  if (/\b(cookies?|gdpr|onetrust|didomi)\b/.test(place.hint)) return true;
  const prose = readProse(`${place.title}\n${place.text}`);
  return prose.has('cookie') && prose.asked !== 'destroy' && prose.asked !== 'commit' && !prose.warns;
}

export function isPicker(place: Surroundings): boolean {
  const title = readLabel(place.title);
  if (title.verb || title.has('asset') || countFields(place, 'long', 'email', 'card') > 0) return false;
  return place.hasCalendar || /picker|calendar/.test(place.hint) || (place.kind === 'dialog' && title.has('local'));
}

/** Whether a select or radio group says that its form will delete, or will act on the ticked rows. */
export function hasChosenAction({ chosen, fields }: Surroundings): boolean {
  const hasTicks = fields.filter(({ kind, filled }) => kind === 'choice' && filled).length > chosen.length;
  return chosen.some((option) => {
    const { verb } = readLabel(option);
    return wordCount(option) <= 5 && (verb === 'destroy' || (hasTicks && (verb === 'commit' || verb === 'send')));
  });
}

export function warns({ title, text }: Surroundings): boolean {
  return readProse(`${title}\n${text}`).warns;
}

/** What saying yes here would do: `grave` deletes, or cannot be undone. Nothing for a mere notice. */
export function consequenceOfYes(place: Surroundings): 'grave' | 'commit' | undefined {
  const isShort = place.text.length <= QUESTION_LENGTH;
  const prose = readProse(isShort ? `${place.title}\n${place.text}` : place.title);
  const isChoice = prose.asks || place.buttons.some((label) => /\p{L}/u.test(label));
  if (!isChoice) return prose.verb && warns(place) ? 'grave' : undefined;
  if (prose.verb === 'destroy' || warns(place)) return 'grave';
  if (prose.verb || prose.has('prose')) return 'commit';
  // A bare "Are you sure?" guards something; "Are you sure you want to leave?" says what.
  return prose.has('sure') && wordCount(place.text) <= 5 && !prose.has('browse', 'ends') ? 'commit' : undefined;
}
