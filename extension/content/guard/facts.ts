// Gathers what the rules need to know of a control. Its surroundings are read only if a rule asks for them.
import type { ControlFacts, Surroundings, Submission, TypingFacts } from '#shared/policy/facts';
import { identifierWords } from '#shared/policy/wording';
import { iconName } from '../dom/guessed-name';
import { nameOf } from '../dom/names';
import { controlRole } from '../dom/roles';
import { visibleText } from '../dom/text';
import { flatClosest, flatParent, matchesCss, referencedBy } from '../dom/tree';
import { BUTTON, codeWords, drawnWithin, FIELD, kindOf } from './fields';
import { declaredWrite, defaultButton, formOf, isSubmitter, submissionOf } from './forms';
import { headingText, placeAround, placeOf } from './place';

const CODE_EDITOR = '.cm-editor, .CodeMirror, .monaco-editor, .ace_editor';
const ICON_FONT = '[class*=material-icons], [class*=material-symbols]';
const MAX_BUTTONS = 12;
const MAX_PAGER_TEXT = 200;

function lazyPlace(element: Element): () => Surroundings {
  let place: Surroundings | undefined;
  return () => (place ??= placeOf(element));
}

/** A link that stays on the page is a button, unless it jumps to a section or is a route. */
function destinationOf(element: Element): string | undefined {
  const href = matchesCss(element, 'a, area')
    ? (element.getAttribute('href') ?? element.getAttribute('xlink:href'))
    : null;
  if (!href || /^\s*javascript:/i.test(href) || !URL.canParse(href, document.baseURI)) return undefined;
  const isJump = /^#!?\/./.test(href) || document.getElementById(href.slice(1)) !== null;
  const staysHere = href.startsWith('#') || new URL(href, document.baseURI).href === location.href;
  if (staysHere && !isJump && !element.closest('nav, [role=navigation]')) return undefined;
  return /return false|preventDefault/.test(element.getAttribute('onclick') ?? '')
    ? undefined
    : new URL(href, document.baseURI).href;
}

function submissionBy(element: Element): Submission | undefined {
  const form = isSubmitter(element) ? formOf(element) : undefined;
  return declaredWrite(element) ?? (form && submissionOf(form, element));
}

/** Of the function that an inline handler calls first: `deleteRow(7)`. */
function handlerName(element: Element): string {
  return /^\s*(?:return )?(\w+)\(/.exec(element.getAttribute('onclick') ?? '')?.[1] ?? '';
}

function labelsOf(element: Element, role: string): string[] {
  const name = nameOf(element);
  const drawn = matchesCss(element, FIELD) || element.querySelector(ICON_FONT) ? '' : visibleText(element, 200);
  const tooltip = /\p{L}/u.test(name + drawn) || role === 'text' ? '' : (element.getAttribute('title') ?? '');
  return [...new Set([name, drawn, tooltip])].filter(Boolean);
}

/** A table or list that is paged is no pager, whatever its class says. */
function isInPager(element: Element): boolean {
  const pager = element.closest('[class*=pagina i], [class*=pager i], [aria-label*=pagina i]');
  return (
    pager !== null &&
    !pager.querySelector('table, [role=row], article') &&
    pager.textContent.trim().length < MAX_PAGER_TEXT
  );
}

/** The ways in which markup names the dialog that a button opens. */
function asksFirst(element: Element): boolean {
  const opensDialog = `[data-bs-toggle=modal], [data-toggle=modal], [data-modal], [data-modal-target], [data-modal-id],
    [data-micromodal-trigger], [data-open-dialog], [data-show-dialog-id], [command=show-modal], .show-modal`;
  const isNamed = matchesCss(element, opensDialog) || /\.showModal\(/.test(element.getAttribute('onclick') ?? '');
  return isNamed || /\p{L}\s?(…|\.{3})$/u.test(element.textContent.trim().slice(-6));
}

function isAmongViews(element: Element): boolean {
  const item = element.parentElement;
  const isList = (box?: Element | null) => matchesCss(box, '[class*=menu i], [class*=action i]');
  if (element.closest('[role=menu]') || isList(item) || isList(item?.parentElement)) return false;
  if (element.closest('nav, [role=navigation], [role=tablist]')) return true;
  const holdsOnlyButton = (other: Element | null) =>
    other?.localName === 'li' &&
    other.childNodes.length <= 3 &&
    other.childElementCount === 1 &&
    matchesCss(other.firstElementChild, BUTTON) &&
    other.textContent.trim() === other.firstElementChild?.textContent.trim();
  return (
    holdsOnlyButton(item) &&
    [item?.previousElementSibling, item?.nextElementSibling].some((other) => holdsOnlyButton(other ?? null))
  );
}

function roleOf(element: Element): string {
  // A button that sorts a column is named for the column: "Order", "Transfer".
  if (element.closest('[aria-sort], th[class*=sort i]') && !matchesCss(element, FIELD)) return 'heading';
  const role = controlRole(element);
  // A row of a table is named for its record, whatever verbs that holds: "Order 11802, to approve".
  const cells = (role ?? 'clickable') === 'clickable' && matchesCss(element, 'tr, [role=row]') ? element.children : [];
  if ([...cells].filter((cell) => /[\p{L}\p{N}]/u.test(cell.textContent)).length > 1) return 'row';
  return role ?? (matchesCss(element, 'h1, h2, h3, h4, h5, h6, th, legend') ? 'heading' : 'text');
}

export function controlFacts(element: Element): ControlFacts {
  const role = roleOf(element);
  const submits = submissionBy(element);
  const form = formOf(element);
  const place = lazyPlace(element);
  const pager = isInPager(element) ? 'pagination' : '';
  const chip = element.closest('[class*=chip i], [class*=multi-value], [class*=multiValue]') ? 'chip' : '';
  const isField = matchesCss(element, FIELD);
  return {
    role,
    labels: labelsOf(element, role),
    hint: [
      codeWords(element),
      isField ? '' : identifierWords(`${iconName(element)} ${handlerName(element)}`),
      pager,
      chip,
    ].join(' '),
    href: submits ? undefined : destinationOf(element),
    submits: isField ? undefined : submits,
    opens: matchesCss(
      element,
      'summary, [aria-expanded], [aria-haspopup]:not([aria-haspopup=false]), [popovertarget]:not([popovertargetaction=hide])',
    ),
    asksFirst: asksFirst(element),
    isAmongViews: isAmongViews(element),
    get heading() {
      return headingText(element);
    },
    auxiliary: !submits && form !== undefined && defaultButton(form) !== undefined,
    get place() {
      return place();
    },
  };
}

/** For a form that is submitted without a button. */
export function bareSubmitFacts(form: HTMLFormElement): ControlFacts {
  return {
    role: 'button',
    labels: [],
    hint: '',
    submits: submissionOf(form),
    opens: false,
    auxiliary: false,
    place: placeOf(form),
  };
}

/** https://html.spec.whatwg.org/#implicit-submission */
function implicitSubmitter(field: Element): ControlFacts | undefined {
  const form = field instanceof HTMLInputElement ? formOf(field) : undefined;
  if (!form) return undefined;
  const button = defaultButton(form);
  if (button) return controlFacts(button);
  return drawnWithin(form, 'input:not([type=checkbox], [type=radio])').length <= 1 ? bareSubmitFacts(form) : undefined;
}

function takesSuggestions(field: Element): boolean {
  if (matchesCss(field, '[aria-expanded=true], [aria-activedescendant]:not([aria-activedescendant=""])')) return true;
  const names = [field, flatParent(field)].map((part) => (part ? codeWords(part) : '')).join(' ');
  return /\b(tags?|tagify|chips?|tokens?|multiselect)\b/.test(names) || /^tags?\b/i.test(nameOf(field));
}

/** A field's description, and the text that follows it or its label. */
export function helpFor(field: Element): string {
  const described = referencedBy(field, 'aria-describedby').map((note) => note.textContent);
  const beside = [field, flatParent(field)].map((box) => {
    const next = box?.nextElementSibling;
    return next && !matchesCss(next, `${FIELD}, ${BUTTON}`) && !next.querySelector(FIELD) ? visibleText(next, 200) : '';
  });
  return [...beside, field.getAttribute('title'), ...described].join('\n');
}

export function typingFacts(field: Element): TypingFacts {
  const place = lazyPlace(field);
  return {
    kind: kindOf(field),
    label: nameOf(field),
    saysSend: field.getAttribute('enterkeyhint') === 'send',
    isCode: flatClosest(field, CODE_EDITOR) !== undefined,
    suggests: takesSuggestions(field),
    get heading() {
      return headingText(field);
    },
    get placeholder() {
      return ['placeholder', 'data-placeholder', 'aria-placeholder']
        .map((name) => field.getAttribute(name) ?? '')
        .join(' ');
    },
    get help() {
      return `${place().text.slice(-300)}\n${helpFor(field)}`;
    },
    get submitter() {
      return implicitSubmitter(field);
    },
    get buttons() {
      return drawnWithin(placeAround(field).root, BUTTON).slice(-MAX_BUTTONS).map(controlFacts);
    },
    get place() {
      return place();
    },
  };
}
