// The dialog or form that holds a control, or else what stands beside it.
import type { Surroundings } from '#shared/policy/facts';
import { identifierWords } from '#shared/policy/wording';
import { allControls } from '../dom/controls';
import { openModal } from '../dom/drawn';
import { containerName, nameOf } from '../dom/names';
import { contentsOf } from '../dom/state';
import { selectAll } from '../dom/select-all';
import { visibleText } from '../dom/text';
import { flatClosest, flatContains, flatParent, matchesCss } from '../dom/tree';
import { BUTTON, codeWords, drawnWithin, FIELD, isTicked, kindOf, rawValue } from './fields';
import { formOf, submissionOf } from './forms';
import { fieldsOverList } from './list-fields';

const DIALOG = 'dialog, [role=dialog], [role=alertdialog], [aria-modal=true], [popover]';
const DIALOG_CLASS = /(^|[\s_-])(modal|dialog|popover|popconfirm|popup|swal2-popup|\w*picker|calendar)(\s|$)/i;
const TITLE = 'h1, h2, h3, h4, h5, h6, [role=heading], legend';
const LANDMARK = 'aside, [role=region], [role=main], [role=navigation], [role=complementary], [role=banner]';
const LEVELS_UP = 5;
const NEARBY_LENGTH = 600;
const MAX_TEXT = 1200;
const MAX_LISTED = 30;
const MIN_CALENDAR_DAYS = 3;

/** A small box that floats over the page. With a form's fields, the form says more than the box does. */
function floatingPanel(element: Element): Element | undefined {
  const panel = flatClosest(element, (at) => at !== element && getComputedStyle(at).position === 'fixed');
  const form = formOf(element);
  if (
    !panel ||
    matchesCss(panel, 'header, nav, :has(nav, main)') ||
    (form && (flatContains(form, panel) || drawnWithin(form, FIELD).length > 0))
  )
    return undefined;
  return visibleText(panel, MAX_TEXT).length < MAX_TEXT ? panel : undefined;
}

export function dialogOf(element: Element): Element | undefined {
  const isNamedSo = (at: Element) =>
    at !== element && at !== document.body && DIALOG_CLASS.test(at.getAttribute('class') ?? '');
  const declared = flatClosest(element, DIALOG);
  if (declared) return declared;
  const modal = openModal();
  return modal && flatContains(modal, element) ? modal : (flatClosest(element, isNamedSo) ?? floatingPanel(element));
}

/** An editor that fills the window is fixed in place as a dialog is, but it is laid out in regions as a page is. */
export function isApplicationFrame(box: Element): boolean {
  const { width, height } = box.getBoundingClientRect();
  const fillsWindow = width * height > (innerWidth * innerHeight) / 2;
  return fillsWindow && !matchesCss(box, DIALOG) && box.querySelectorAll(LANDMARK).length >= 2;
}

function withoutLabels(text: string, labels: string[]): string {
  return labels.reduce((rest, label) => {
    // From the end, where buttons stand: "Delete this album? Delete" keeps its question.
    const at = label ? rest.lastIndexOf(label) : -1;
    return at < 0 ? rest : `${rest.slice(0, at)} ${rest.slice(at + label.length)}`;
  }, text);
}

/** Text block by block, so that a heading and the paragraph under it are two sentences. */
function proseOf(root: Element, buttons: Element[]): string {
  const labels = buttons.map((button) => visibleText(button, 100));
  const text = withoutLabels(visibleText(root, MAX_TEXT), labels.reverse());
  const title = drawnWithin(root, TITLE)[0];
  const heading = title ? visibleText(title, 200) : '';
  return (heading ? text.replace(heading, () => `${heading}\n`) : text).replace(/ {2,}/g, ' ').trim();
}

/**
 * Around a field, the smallest box with a button. Around a button, the smallest with a field or a question, or else
 * with any text.
 */
function nearbyOf(element: Element): Element {
  const ownLength = visibleText(element, NEARBY_LENGTH).length;
  let box = element;
  let withText: Element | undefined;
  for (let level = 0; level < LEVELS_UP; level++) {
    const parent = flatParent(box);
    if (!parent || parent === document.documentElement || (withText && parent === document.body)) break;
    if (visibleText(parent, ownLength + NEARBY_LENGTH + 2).length > ownLength + NEARBY_LENGTH) break;
    box = parent;
    const buttons = drawnWithin(box, BUTTON);
    if (matchesCss(element, FIELD)) {
      if (buttons.length > 0) return box;
      continue;
    }
    const prose = proseOf(box, buttons);
    if (drawnWithin(box, FIELD).length > 0 || /[?？؟]/.test(prose)) return box;
    if (/\p{L}/u.test(prose)) withText ??= box;
  }
  return withText ?? box;
}

export function placeAround(element: Element): { root: Element; kind: Surroundings['kind'] } {
  const dialog = dialogOf(element);
  if (dialog) return { root: dialog, kind: 'dialog' };
  const form = formOf(element);
  // A form that only wraps its buttons says nothing of what they are for.
  const isBare = form && drawnWithin(form, FIELD).length === 0 && proseOf(form, drawnWithin(form, BUTTON)) === '';
  return form && !isBare ? { root: form, kind: 'form' } : { root: nearbyOf(form ?? element), kind: 'nearby' };
}

function hintOf(root: Element, element: Element): string {
  const form = formOf(element);
  const ownForm = form && flatContains(root, form) ? form : undefined;
  const action = ownForm?.hasAttribute('action') && submissionOf(ownForm)?.url;
  const landmark = flatClosest(element, 'search, [role=search]') ? 'search' : '';
  const banner = flatClosest(
    element,
    (at) => at !== document.body && /cookie.?(banner|consent|notice|bar)|onetrust/i.test(at.id),
  );
  const boxes = [root === document.body ? undefined : root, ownForm, banner].flatMap((box) =>
    box ? codeWords(box) : [],
  );
  const path = action ? identifierWords(new URL(action).pathname.split('/').findLast(Boolean) ?? '') : '';
  const newPassword = root.querySelector('[autocomplete~=new-password]') ? 'new password' : '';
  return [...boxes, landmark, path, newPassword].join(' ').replace(/\bsearch (results?|items?|hits?)\b/g, '');
}

function lastHeadingAbove(element: Element): Element | undefined {
  const isAbove = (heading: Element) => heading.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_FOLLOWING;
  return selectAll(document, TITLE).findLast(
    (heading) => isAbove(heading) && heading.checkVisibility() && !heading.closest('form'),
  );
}

export function headingText(element: Element): string {
  const heading = lastHeadingAbove(element);
  return heading ? visibleText(heading, 200) : '';
}

/** A sign-in form is what its page is about, so the last heading above it is its title, however far up. */
function headingAbove(form: Element): Element | undefined {
  const asksForSecret = drawnWithin(form, FIELD).some((field) => /password|code/.test(kindOf(field)));
  return asksForSecret ? lastHeadingAbove(form) : undefined;
}

function titleOf(root: Element, kind: Surroundings['kind']): string {
  const before =
    kind === 'form' && matchesCss(root.previousElementSibling, TITLE) ? root.previousElementSibling : undefined;
  const heading = drawnWithin(root, TITLE)[0] ?? before ?? (kind === 'form' ? headingAbove(root) : undefined);
  return (kind !== 'nearby' && containerName(root)) || (heading ? visibleText(heading, 200) : '');
}

function chosenIn(fields: Element[]): string[] {
  return fields.flatMap((field) => {
    if (matchesCss(field, '[type=radio], [role=radio]')) return isTicked(field) ? nameOf(field) : [];
    return matchesCss(field, 'select, [role=combobox]:not(input)') ? (contentsOf(field, 'select').value ?? []) : [];
  });
}

/** Day numbers to choose from, under a year. */
function hasCalendar(root: Element): boolean {
  const cells = drawnWithin(root, `${BUTTON}, td, [role=gridcell], [class*=day i]:not(:has(*))`);
  const days = cells.filter((cell) => /^([12]?\d|3[01])$/.test(cell.textContent.trim()));
  return days.length >= (/\b(19|20|25)\d\d/.test(root.textContent) ? MIN_CALENDAR_DAYS : 28);
}

export function placeOf(element: Element): Surroundings {
  const { root, kind } = placeAround(element);
  // A hand-made dialog may have only a pointer cursor to mark its buttons, which takes longer to find.
  const isSmallDialog = kind === 'dialog' && root.textContent.length < MAX_TEXT;
  const controls = isSmallDialog ? allControls(root) : drawnWithin(root, `${BUTTON}, a[href]`);
  const buttons = controls
    .filter((control) => control !== root && !matchesCss(control, FIELD))
    .slice(0, MAX_LISTED * 2);
  const fields = drawnWithin(root, FIELD);
  const text = proseOf(root, buttons);
  return {
    kind,
    text,
    title: titleOf(root, kind),
    hint: hintOf(root, element),
    buttons: buttons.filter((button) => button !== element).map((button) => visibleText(button, 60)),
    fields: fields.map((field) => ({ kind: kindOf(field), filled: rawValue(field).trim() !== '' })),
    chosen: chosenIn(fields.slice(0, MAX_LISTED)),
    hasCalendar: kind !== 'form' && hasCalendar(root),
    get overList() {
      return kind === 'form' ? fieldsOverList(root, fields) : undefined;
    },
  };
}
