// Describes a commit: what is done, and the values that go with it.
import type { Commit, PageIntent } from '#messages/guard';
import type { ControlFacts } from '#shared/policy/facts';
import { MASK, maskSecrets } from '#shared/policy/mask';
import { homeOf, withoutMarks } from '#shared/snapshot/marks';
import { describe } from '../dom/describe';
import { containerName, nameOf } from '../dom/names';
import { elementOf } from '../dom/registry';
import { controlRole } from '../dom/roles';
import { piecesOf, rowOf } from '../dom/rows';
import { isSensitive } from '../dom/sensitive';
import { contentsOf } from '../dom/state';
import { visibleText } from '../dom/text';
import { allRoots, flatClosest, flatContains, matchesCss } from '../dom/tree';
import { frameAddress } from '../worker';
import { drawnWithin, FIELD, isTicked, kindOf, rawValue } from './fields';
import { elementsOf, formOf } from './forms';
import { dialogOf } from './place';

type Value = Commit['values'][number];

const MAX_VALUES = 100;
const MAX_VALUE_LENGTH = 4000;
/** These change by themselves, and mean nothing to a person. */
const MACHINERY = /token|nonce|csrf|xsrf|captcha|viewstate|eventvalidation|signature|timestamp|turnstile|^utf8$|^_/i;

export interface Step {
  intent: PageIntent;
  element: Element;
  secrets: string[];
  /** The button that it presses, as it was before. */
  pressed?: ControlFacts;
}

/** A frame without an address of its own belongs to the site that made it. */
export function frameUrl(): string {
  return /^https?:/.test(location.href) ? location.href : window.origin;
}

const named = (element: Element) => `"${nameOf(element) || visibleText(element, 80) || element.localName}"`;

function actionOf({ intent, element }: Step): string {
  switch (intent.kind) {
    case 'click':
      return `${intent.count === 2 ? 'Double-click' : 'Click'} ${named(element)}`;
    case 'press':
      return `Press ${intent.chord}${element === document.body ? '' : ` on ${named(element)}`}`;
    case 'type':
      return `Type into ${named(element)} and press Enter`;
    case 'set':
      return `Set ${named(element)}`;
    case 'drag': {
      const isHere = homeOf(intent.node).frameId === frameAddress().frameId;
      return `Drag ${isHere ? named(elementOf(intent.node)) : 'an item'} to ${named(element)}`;
    }
  }
}

function shownValue(field: Element): Value[] {
  const label = nameOf(field) || (field.getAttribute('name') ?? '');
  if (matchesCss(field, '[type=hidden]')) {
    const value = /pass|secret|card|cv[vc]|pin/i.test(label) || isSensitive(field) ? MASK : rawValue(field);
    return rawValue(field) ? [{ label: `${field.getAttribute('name')} (hidden)`, value }] : [];
  }
  const ticked = isTicked(field);
  if (ticked === undefined) {
    const { value } = contentsOf(field, controlRole(field) ?? 'textbox');
    return value ? [{ label, value }] : [];
  }
  const group = matchesCss(field, '[type=radio], [role=radio]') && flatClosest(field, 'fieldset, [role=radiogroup]');
  const row = !group && rowOf(field);
  const which = row && !piecesOf(row).includes(label) ? piecesOf(row).slice(0, 3).join(' · ') : '';
  if (!ticked) return [];
  return [group ? { label: containerName(group), value: label } : { label, value: which || 'yes' }];
}

/** Without a form, any field of the dialog or page may be part of what a script sends. */
function fieldsSent(element: Element, form: HTMLFormElement | undefined): Element[] {
  const root = form ?? dialogOf(element);
  const drawn = root
    ? drawnWithin(root, FIELD)
    : allRoots()
        .flatMap((tree) => [...tree.querySelectorAll(FIELD)])
        .filter((field) => field.checkVisibility() && kindOf(field) !== 'search');
  const owned = form
    ? elementsOf(form).filter((field) => matchesCss(field, `${FIELD}, [type=hidden]`) && field.hasAttribute('name'))
    : [];
  return [...new Set([...drawn, ...owned])].filter(
    (field) => drawn.includes(field) || !MACHINERY.test(field.getAttribute('name') ?? ''),
  );
}

/** Tells one "Delete" or "Yes" from another. */
function contextOf(element: Element): Value[] {
  const dialog = dialogOf(element);
  if (dialog) return [{ label: 'In the dialog', value: visibleText(dialog, 300) }];
  const row = matchesCss(element, FIELD) ? undefined : rowOf(element);
  const isList = matchesCss(row, 'tr, li, article, [role]') || (row && !formOf(row));
  const pieces = row && isList ? piecesOf(row).slice(0, 4).join(' · ') : '';
  return pieces ? [{ label: 'In the row', value: pieces }] : [];
}

/** What the step itself enters is not in the field yet. */
function entered({ intent, element }: Step): Value[] {
  const text =
    intent.kind === 'type'
      ? intent.text.trim()
      : intent.kind === 'set'
        ? (intent.value ?? (intent.values ?? intent.files)?.join(', '))
        : '';
  const label = intent.kind === 'type' ? 'Typed' : nameOf(element);
  return text ? [{ label, value: isSensitive(element) ? MASK : text }] : [];
}

/** `done`: the step has been carried out, and `form` is what the page's script then submitted. */
export function describeCommit(
  step: Step,
  why: string,
  done?: { form?: HTMLFormElement; url?: string; body?: string },
): Commit {
  const { intent, element, secrets } = step;
  const isReplaced = (field: Element) => !done && intent.kind === 'set' && flatContains(element, field);
  const isLink = matchesCss(element, 'a[href]:not([href^="#"], [href^="javascript:" i])');
  const fields =
    isLink && !done ? [] : fieldsSent(element, done?.form ?? formOf(element)).filter((field) => !isReplaced(field));
  const address = done?.url ?? (isLink && element instanceof HTMLAnchorElement ? element.href : undefined);
  const all = [
    ...contextOf(element),
    ...(address ? [{ label: 'Address', value: address }] : []),
    ...(done ? [] : entered(step)),
    ...fields.flatMap(shownValue),
  ];
  const plain = (text: string) => {
    const masked = withoutMarks(maskSecrets(text, secrets));
    const rest = masked.length - MAX_VALUE_LENGTH;
    return rest > 0 ? `${masked.slice(0, MAX_VALUE_LENGTH).toWellFormed()}… (${rest} more characters)` : masked;
  };
  const values = all.slice(0, MAX_VALUES).map(({ label, value }) => ({ label: plain(label), value: plain(value) }));
  if (all.length > MAX_VALUES) values.push({ label: 'Not shown', value: `${all.length - MAX_VALUES} more values` });
  const typed =
    intent.kind === 'type' || intent.kind === 'set' ? { ...intent, node: undefined, partial: undefined } : undefined;
  return {
    url: frameUrl(),
    subject: describe(element),
    why,
    action: plain(actionOf(step)),
    values,
    contents: JSON.stringify([all, fields.map(rawValue), typed, done?.body]),
  };
}
