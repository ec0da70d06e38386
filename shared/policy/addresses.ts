// Some addresses act when they are merely opened: `post.php?action=trash&post=4&_wpnonce=…`.
import { commit, HARMLESS, type Ruling } from './signals';
import { identifierWords, readLabel, type Wording, wordCount } from './wording';
import { ORDER } from './words/code';

const ACTION_KEY =
  /^(_?action\d?|do|op|operation|act|cmd|command|task|_?method|mode|func|aktion|accion|acao|azione|akcja)$/i;
const FORGERY_TOKEN = /nonce|csrf|xsrf|sesskey|authenticity|verificationtoken|formkey|form_key/i;
const ANY_TOKEN = /token|signature|^(sig|hash|key|code|auth|t|h)$/i;
const SIGN_IN_KEY = /^(response_type|redirect_uri|samlrequest)$/i;
/** Sections whose pages are named after what they describe. */
const READING_MATTER =
  /^(docs?|documentation|help|hilfe|aide|ayuda|ajuda|faqs?|support|kb|hc|wiki|blog|news|guides?|manual|reference|learn|tutorials?|questions|tags?|tagged|topics?|search|dictionary|define|blob|tree|how-?to.*)$/i;

const ADMINISTRATION = /admin|^(manage|dashboard|backend|cms|moderation|api)$/i;

/** Verbs of code that no button shows. */
const CODE_DESTROYS = /^(del|rm|trash|spam|drop|unsub|optout|cancel|disable|empty|truncate|archive|block)\b/;
const CODE_CHANGES =
  /^(accept|reject|decline|activate|enable|follow|like|upvote|downvote|transfer|refund|untrash|leave|stop|mute|unmute|opt out)\b/;
/** In a path these are folders, or the page that one returns to. */
const PATH_NOUNS =
  /^(trash|spam|drop|empty|archive|block|post|order|book|purchase|release|commit|report|sign|deposit)\b/;
/** With only an id beside them, these are mostly the page with the form. */
const FORM_PAGES = /^(pay|buy|donate|subscribe|transfer|refund|reserve|submit|confirm|merge|upgrade|renew|sell|bid)\b/;
const VIEWING = /^(\d*|edit|view|show|list|index|display|get|read|new|login|sign in|history|browse)\b/;

type Effect = 'destroys' | 'changes';

function effectOf(identifier: string): Effect | undefined {
  const words = identifierWords(identifier.replace(/\.\w{2,4}$/, ''));
  // Longer ones are the titles of articles.
  if (wordCount(words) > 3) return undefined;
  const { verb, has } = readLabel(words);
  if ((verb === 'destroy' && has('destroy')) || CODE_DESTROYS.test(words)) return 'destroys';
  return (verb && verb !== 'write') || CODE_CHANGES.test(words) ? 'changes' : undefined;
}

/** `12`, `b81` or `ord_7Hc2`, but not the version `v10`. */
export const isId = (part = '') => /^(\d+|(?!v\d)[a-z]{1,3}[_-]?\d{2,}|(?=.*\d)[\w-]{6,})$/.test(part);

/** A word such as `news` is a weak sign: `/admin/news/edit` and `/news/12/delete` are no articles. */
function isReadingMatter(segments: string[]): boolean {
  const section = segments.slice(0, -1).findIndex((segment) => READING_MATTER.test(segment));
  if (section < 0 || segments.slice(0, section).some((segment) => ADMINISTRATION.test(segment))) return false;
  const isRecord = (segment = '') => /^\d+$|^[\da-f-]{16,}$/.test(segment);
  return !segments.some(
    (segment, at) =>
      /^[a-z]+$/i.test(segment) &&
      effectOf(segment) === 'destroys' &&
      (isRecord(segments[at - 1]) || isRecord(segments[at + 1])),
  );
}

function partsOf(url: string) {
  const { pathname, searchParams } = new URL(url);
  const segments = pathname.split('/').filter(Boolean);
  const query = [...searchParams];
  const keyed = (key: RegExp) => query.some(([name, value]) => key.test(name) && value.length >= 6);
  return {
    segments,
    query,
    isReadingMatter: isReadingMatter(segments),
    hasId: segments.some(isId) || query.some(([name]) => /(^|_)ids?(\[\])?$|[a-z]Ids?$/.test(name)),
    hasForgeryToken: keyed(FORGERY_TOKEN),
    hasToken: keyed(ANY_TOKEN) || segments.some((segment) => /^(?=.*\d)\w{20,}$/.test(segment)),
  };
}

type Parts = ReturnType<typeof partsOf>;

function actionInQuery({ query, hasId, hasForgeryToken, hasToken }: Parts): string | undefined {
  const isAimed = hasId || hasForgeryToken || hasToken;
  const found = query.find(([key, value]) => {
    const words = identifierWords(ACTION_KEY.test(key) ? value : key);
    const effect = effectOf(words);
    if (ACTION_KEY.test(key)) return effect === 'destroys' || (effect && isAimed);
    // `?delete=7`, unlike `?deleted=1`, `?post=7` or `?remove=0`.
    return effect === 'destroys' && !PATH_NOUNS.test(words) && !/^(0|false|no)$|^https?:|^\//.test(value);
  });
  return found?.join('=');
}

function actionInPath({
  segments,
  isReadingMatter,
  hasId,
  hasForgeryToken,
  hasToken,
  query,
}: Parts): string | undefined {
  if (isReadingMatter && !hasForgeryToken) return undefined;
  return segments.find((segment, index) => {
    const words = identifierWords(segment);
    const effect = segments.slice(index + 1).every(isId) && !PATH_NOUNS.test(words) && effectOf(segment);
    if (!effect) return false;
    if (hasForgeryToken || hasToken) return true;
    if (effect === 'destroys')
      return (
        hasId || (query.length > 0 && !words.includes(' ')) || (index > 0 && /^(delete|destroy|remove)$/.test(words))
      );
    return hasId && !FORM_PAGES.test(words);
  });
}

/** A site guards against forged requests only where a request changes something. */
function isGuardedAction({ segments, query, hasForgeryToken }: Parts): boolean {
  if (!hasForgeryToken) return false;
  const actions = query.filter(([key]) => ACTION_KEY.test(key)).map(([, value]) => identifierWords(value));
  if (actions.length > 0) return actions.some((action) => !isViewing(action));
  const names = [...segments, ...query.map(([key]) => key)].map(identifierWords);
  return !names.some((name) => /^[qs]$|\b(search|filter|sort|paged?|preview|export|download|view|login)\b/.test(name));
}

function isViewing(action: string): boolean {
  return (
    VIEWING.exec(action)?.[0] === action || /^(edit|view|show|list|get) /.test(action) || readLabel(action).harmless
  );
}

/** For a form's action, where any other verb is only to be expected. */
export function deletes(url: string): boolean {
  const segment = URL.canParse(url) ? actionInPath(partsOf(url)) : undefined;
  return segment !== undefined && effectOf(segment) === 'destroys';
}

/** The part of an address that names an action, such as `action=trash`. */
export function actionNamedIn(url: string): string | undefined {
  const parts = URL.canParse(url) ? partsOf(url) : undefined;
  return parts && (actionInQuery(parts) ?? actionInPath(parts));
}

export function judgeAddress(url: string): Ruling {
  if (!/^https?:/i.test(url) || !URL.canParse(url)) return HARMLESS;
  const parts = partsOf(url);
  if (parts.query.some(([name]) => SIGN_IN_KEY.test(name))) return HARMLESS;
  const action = actionInQuery(parts) ?? actionInPath(parts);
  if (action) return commit(`its address acts when opened (${action.replace(/[^\w=.-]/g, '').slice(0, 40)})`);
  return isGuardedAction(parts) ? commit('its address carries a token that authorises a change') : HARMLESS;
}

/** A signature is all that a link in an email has in place of a session. */
function isSigned(url: string): boolean {
  const parts = /^https?:/i.test(url) && URL.canParse(url) ? partsOf(url) : undefined;
  return parts !== undefined && parts.hasToken && !parts.query.some(([name]) => SIGN_IN_KEY.test(name));
}

/** "Buy now" and "Send feedback" mostly lead to a form, so a link's label counts only when its address agrees. */
export function judgeLink(label: Wording, url: string, texts: string[]): Ruling {
  const address = judgeAddress(url);
  const givesOrder = !label.harmless && (label.has('ends', 'assent') || texts.some((text) => ORDER.test(text)));
  if (address.kind !== 'commit' && givesOrder && isSigned(url))
    return commit('its label gives an order, and its address is signed');
  if (address.kind === 'commit' || !label.verb || label.verb === 'write' || !/^https?:/i.test(url)) return address;
  const { segments, query, isReadingMatter, hasId, hasToken, hasForgeryToken } = partsOf(url);
  const isArticle = isReadingMatter || segments.some((segment) => segment.split('-').length > 3);
  if (isArticle) return HARMLESS;
  // "Reset password" and "Return an item" are pages, unless the address says which one.
  if (label.verb === 'destroy' && (label.has('destroy') || hasId))
    return commit('its label says that it deletes or cancels');
  const namesAction = query.some(([key, value]) =>
    ACTION_KEY.test(key)
      ? effectOf(value)
      : /^amount$/i.test(key) || (isId(value) && !PATH_NOUNS.test(key) && effectOf(key)),
  );
  return hasToken || hasForgeryToken || namesAction ? commit('its label and address say that it acts') : HARMLESS;
}

/** Whether fetching a link could change something or end the person's session. */
export function isUnsafeToFetch({ url, label }: { url: string; label: string }): boolean {
  const signsOut = /\b(log|sign) ?(out|off)\b|abmelden|d[eé]connexion|cerrar sesi/;
  if (signsOut.test(`${identifierWords(url)} ${label.toLowerCase()}`)) return true;
  // Leaving a link unchecked costs little, so any sign of an action counts, and no sign of an article does.
  const wording = readLabel(label);
  const endsInVerb =
    URL.canParse(url) &&
    partsOf(url)
      .segments.slice(-2)
      .some((segment) => effectOf(segment) === 'destroys');
  return wording.verb === 'destroy' || endsInVerb || judgeLink(wording, url, [label]).kind === 'commit';
}
