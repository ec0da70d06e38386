// What the page says and holds after a row was sent.
import { type Tone, toneOfWords } from '#shared/jobs/tone';
import type { Reaction } from '#shared/protocol/rows';
import { quote } from '#shared/snapshot/notation';
import { parseBoolean } from '#shared/values/booleans';
import { isDrawn } from '../dom/drawn';
import { FIELD, isTextBox, takesText } from '../dom/field-kinds';
import { nameOf } from '../dom/names';
import { inOnePass } from '../dom/pass';
import { messageOf } from '../dom/problems';
import { controlRole, standIn } from '../dom/roles';
import { contentsOf } from '../dom/state';
import { tidy, visibleText } from '../dom/text';
import { allRoots, flatClosest, flatContains, flatParent, matchesCss } from '../dom/tree';

const LIVE = '[role=alert], [role=alertdialog], [role=status], [aria-live=assertive], [aria-live=polite], output';
const STYLED = ['error', 'invalid', 'danger', 'success', 'notice', 'alert', 'toast', 'flash', 'snackbar', 'text-red']
  .map((word) => `[class*=${word} i]`)
  .join(', ');
const MESSAGE = `${LIVE}, ${STYLED}, [id*=error i], [id*=message i], [id*=msg i], [id*=status i]`;
/** A button, or a badge in a list, can be styled like a message. */
const NO_MESSAGE = 'html, body, a, button, label, option, nav *, [role=button], :is(td, li, [role=gridcell]) > span';
const REFUSAL_CLASS = /(?<![a-z])(?<!no-)(error|invalid|danger|fail|negative|text-red)|[a-z]Error/;
const SUCCESS_CLASS = /(?<![a-z])(success|updated|positive|confirm)|[a-z]Success/;
const MARKED_INVALID = '[aria-invalid]:not([aria-invalid=false]), .is-invalid';
const LONGEST_MESSAGE = 400;
const LEVELS_STYLED = 3;
/** On a longer page, unmarked sentences are not looked through. */
const PLAIN_LINES = 150;
const NEW_LINES_READ = 6;
const MOST_LOOKED_AT = 200;

let watch: { observer: MutationObserver; changed: Set<Node> } | undefined;

const queryAll = (roots: ParentNode[], selector: string) =>
  roots.flatMap((root) => [...root.querySelectorAll(selector)]);

function messagesIn(roots: ParentNode[]): { element: Element; text: string }[] {
  const shown = queryAll(roots, MESSAGE)
    .filter((element) => element.hasChildNodes() && !matchesCss(element, NO_MESSAGE) && !element.querySelector(FIELD))
    .slice(0, MOST_LOOKED_AT)
    .map((element) => ({ element, text: visibleText(element, LONGEST_MESSAGE + 1) }))
    .filter(({ text }) => text.length <= LONGEST_MESSAGE && /\p{L}.*\p{L}/u.test(text));
  return shown.filter(
    ({ element }) => !shown.some((inner) => inner.element !== element && element.contains(inner.element)),
  );
}

function plainLines(): string[] {
  if (document.getElementsByTagName('*').length > 10 * PLAIN_LINES) return [];
  const lines = (document.body?.innerText ?? '').split('\n').map(tidy);
  return lines.length > 2 * PLAIN_LINES ? [] : lines.filter((line) => line && line.length <= LONGEST_MESSAGE);
}

function passwordsIn(roots: ParentNode[]): string[] {
  return queryAll(roots, 'input[type=password]').flatMap((field) => (isDrawn(field) ? [`field ${nameOf(field)}`] : []));
}

function isRed(element: Element): boolean {
  const channels = /^rgba?\((\d+), (\d+), (\d+)/.exec(getComputedStyle(element).color) ?? [];
  const [, red = 0, green = 0, blue = 0] = channels.map(Number);
  return red > 130 && green < red / 2.5 && blue < red / 2.5;
}

function toneOfStyle(element: Element): Tone | undefined {
  let at: Element | null = element;
  for (let level = 0; at && level < LEVELS_STYLED && !matchesCss(at, 'body, form'); level++, at = flatParent(at)) {
    const names = `${at.getAttribute('class') ?? ''} ${at.getAttribute('id') ?? ''}`;
    if (SUCCESS_CLASS.test(names)) return 'success';
    if (REFUSAL_CLASS.test(names)) return 'refusal';
  }
  return isRed(element) ? 'refusal' : undefined;
}

export function watchMessages(): string[] {
  watch?.observer.disconnect();
  const changed = new Set<Node>();
  // The same words in the same place are news if the page has written or shown them again.
  const observer = new MutationObserver((records) => {
    for (const { type, target, addedNodes } of records) {
      for (const node of type === 'childList' ? addedNodes : [target]) {
        if (type !== 'attributes' || matchesCss(node as Element, MESSAGE)) changed.add(node);
      }
    }
  });
  const roots = allRoots();
  for (const root of roots) {
    observer.observe(root, {
      subtree: true,
      childList: true,
      characterData: true,
      attributeFilter: ['hidden', 'style', 'class'],
    });
  }
  watch = { observer, changed };
  return inOnePass(() => [...messagesIn(roots).map(({ text }) => text), ...plainLines(), ...passwordsIn(roots)]);
}

function fieldFaults(roots: ParentNode[], selector: string): string[] {
  return queryAll(roots, selector)
    .filter((field) => matchesCss(field, FIELD) && isDrawn(standIn(field)))
    .map((field) =>
      quote(`${nameOf(field).replace(/[\s*:]+$/, '')}: ${messageOf(field) || 'not valid'}`, LONGEST_MESSAGE),
    );
}

function valuesHeld(roots: ParentNode[], entered: string[]): Pick<Reaction, 'kept' | 'chosen'> {
  const typed = new Set<string>();
  const chosen = new Set<string>();
  const plain = (text: string) => tidy(text).toLowerCase();
  for (const field of queryAll(roots, FIELD)) {
    if (matchesCss(field, 'input:checked, [aria-checked=true]')) chosen.add('true').add(plain(nameOf(field)));
    else if (isDrawn(standIn(field))) {
      const value = isTextBox(field) ? field.value : contentsOf(field, controlRole(field) ?? 'textbox').value;
      (takesText(field) ? typed : chosen).add(plain(value ?? ''));
    }
  }
  const held = (values: Set<string>) =>
    entered.filter(
      (value) => plain(value) && (values.has(plain(value)) || (parseBoolean(value) && values.has('true'))),
    );
  return { kept: held(typed), chosen: held(chosen) };
}

export function readReaction(before: string[], entered: string[]): Reaction {
  const changed = [...(watch?.changed ?? [])];
  watch?.observer.disconnect();
  watch = undefined;
  return inOnePass(() => {
    const roots = allRoots();
    const known = new Set(before);
    const reaction: Reaction = {
      refusals: [],
      successes: [],
      alerts: [],
      oldRefusals: [],
      invalid: fieldFaults(roots, MARKED_INVALID),
      unsubmittable: fieldFaults(roots, ':user-invalid'),
      passwords: passwordsIn(roots).filter((name) => !known.has(name)),
      ...valuesHeld(roots, entered),
    };
    const lists = { refusal: reaction.refusals, success: reaction.successes };
    const messages = messagesIn(roots);
    for (const { element, text } of messages) {
      const isNew = !known.has(text) || changed.some((node) => flatContains(node, element) || element.contains(node));
      const isAside = flatClosest(element, '[class*=warning i], [class*=-info i]') !== undefined;
      const tone = toneOfStyle(element) ?? (isAside ? undefined : toneOfWords(text, entered));
      const isAlert = flatClosest(element, '[role=alert], [role=alertdialog]') !== undefined;
      if (!isNew && tone === 'refusal') reaction.oldRefusals.push(quote(text, LONGEST_MESSAGE));
      else if (isNew && (tone || isAlert)) (tone ? lists[tone] : reaction.alerts).push(quote(text, LONGEST_MESSAGE));
    }
    if (reaction.refusals.length + reaction.successes.length > 0) return reaction;
    // Some sites say it in a bare paragraph. Among much else that is new, such a sentence may be about anything.
    const news = plainLines().filter((line) => !known.has(line));
    for (const line of news.length <= NEW_LINES_READ ? news : []) {
      const tone = toneOfWords(line, entered);
      if (tone) lists[tone].push(quote(line, LONGEST_MESSAGE));
    }
    return reaction;
  });
}
