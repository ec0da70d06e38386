// Messages that come and go within one call, which no comparison of before and after would show.
import { maskSecrets } from '#shared/policy/mask';
import { sensitiveValues } from '../dom/sensitive';
import { visibleText } from '../dom/text';
import { isElement, matchesCss } from '../dom/tree';

const MESSAGE =
  '[role=alert], [role=status], [aria-live=polite], [aria-live=assertive], [class*=toast i], [class*=snackbar i]';
const LONGEST = 200;
const KEPT = 4;
/** Announcements for screen readers are drawn this small. */
const UNSEEN_PX = 2;

/** By their words, so that a count or a percentage is one message. */
let seen = new Map<string, { text: string; region: Element }>();

export function forgetMessages(): void {
  seen = new Map();
}

export function noteMessages({ type, target, addedNodes }: MutationRecord): void {
  if (type === 'childList' && addedNodes.length === 0) return;
  const around = (isElement(target) ? target : target.parentElement)?.closest(MESSAGE);
  const added = around ? [] : [...addedNodes].slice(0, KEPT).filter(isElement);
  const region =
    around ??
    added.map((element) => (matchesCss(element, MESSAGE) ? element : element.querySelector(MESSAGE))).find(Boolean);
  if (!region || type === 'attributes' || region.getBoundingClientRect().width <= UNSEEN_PX) return;
  const text = visibleText(region, LONGEST);
  const isProgress = /(…|\.\.\.)$/.test(text);
  if (text && text.length < LONGEST && !isProgress) seen.set(text.replace(/\d+/g, ''), { text, region });
  const [oldest] = seen.size > KEPT ? seen.keys() : [];
  if (oldest !== undefined) seen.delete(oldest);
}

export function passedMessages(): string[] {
  return [...seen]
    .filter(
      ([words, { region }]) =>
        !visibleText(region, 10 * LONGEST)
          .replace(/\d+/g, '')
          .includes(words),
    )
    .map(([, { text }]) => maskSecrets(text, sensitiveValues()));
}
