// The values that go with a commit, as the person is shown them.
import type { ShownValue } from '#messages/prompts';
import { MASK } from '#shared/policy/mask';
import { identifierWords } from '#shared/policy/wording';
import { FIELD } from '../dom/field-kinds';
import { CELL } from '../dom/grid';
import { containerName, nameOf } from '../dom/names';
import { piecesOf, rowOf } from '../dom/rows';
import { isSensitive } from '../dom/sensitive';
import { allRoots, flatClosest, matchesCss } from '../dom/tree';
import { earlierValueOf, RADIO, radioGroupOf, shownValueOf } from './field-history';
import { drawnWithin, isTicked, kindOf, rawValue } from './fields';
import { elementsOf } from './forms';
import { dialogOf } from './place';
import { fieldLabel } from './plain-names';

/** These change by themselves, and mean nothing to a person. */
const MACHINERY = /token|nonce|csrf|xsrf|captcha|viewstate|eventvalidation|signature|timestamp|turnstile|^utf8$|^_/i;
/** Whole words of a hidden field's name: `shipping_method` holds no PIN. */
const SECRET_NAME = /\b(?:pass(?:word|wd|code|phrase)?|secret|card|cv[vc]2?|pin|api ?key)\b|password/i;

/** Without a form, any field of the dialog or page may be part of what a script sends. */
export function fieldsSent(element: Element, form: HTMLFormElement | undefined): Element[] {
  // A cell that saves itself sends nothing of the other rows.
  const root = form ?? (matchesCss(element, CELL) ? rowOf(element) : undefined) ?? dialogOf(element);
  const drawn = new Set(
    root
      ? drawnWithin(root, FIELD)
      : allRoots()
          .flatMap((tree) => [...tree.querySelectorAll(FIELD)])
          .filter((field) => field.checkVisibility() && kindOf(field) !== 'search'),
  );
  const owned = (form ? elementsOf(form) : []).filter((field) => {
    const name = field.getAttribute('name');
    return name !== null && !drawn.has(field) && matchesCss(field, `${FIELD}, [type=hidden]`) && !MACHINERY.test(name);
  });
  return [...drawn, ...owned];
}

function hiddenValue(field: Element): ShownValue[] {
  const name = field.getAttribute('name') ?? '';
  const isSecret = SECRET_NAME.test(identifierWords(name)) || isSensitive(field);
  return rawValue(field) ? [{ label: `${name} (hidden)`, value: isSecret ? MASK : rawValue(field) }] : [];
}

/** The chosen button speaks for its group. */
function radioValue(radio: Element): ShownValue[] {
  if (!isTicked(radio)) return [];
  const group = flatClosest(radio, 'fieldset, [role=radiogroup]');
  const label = (group && containerName(group)) || (radio.getAttribute('name') ?? 'Choice');
  const was =
    earlierValueOf(radio) === undefined ? undefined : (radioGroupOf(radio).map(earlierValueOf).find(Boolean) ?? '');
  return [{ label, value: nameOf(radio) || (radio.getAttribute('value') ?? ''), was }];
}

/** The boxes of a list often share one name, so each gets its row's words. */
function boxLabel(box: Element, name: string): string {
  const row = rowOf(box);
  const pieces = row ? piecesOf(row) : [];
  return pieces.length === 0 || pieces.includes(name)
    ? name
    : [name, ...pieces.slice(0, 3)].filter(Boolean).join(' · ');
}

/** Nothing for a field that is empty or unticked, and was so before. */
export function shownValues(field: Element): ShownValue[] {
  if (matchesCss(field, '[type=hidden]')) return hiddenValue(field);
  if (matchesCss(field, RADIO)) return radioValue(field);
  const [ticked, value, was] = [isTicked(field), shownValueOf(field), earlierValueOf(field)];
  if (was === undefined && (ticked === false || value === '')) return [];
  const name = fieldLabel(field);
  return [{ label: ticked === undefined ? name : boxLabel(field, name), value, was }];
}
