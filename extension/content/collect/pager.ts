// The control that brings more of a list: Next, the number of the following page, or Load more.
import { isMoreLabel, isNextLabel, isPreviousLabel } from '#shared/collect/pager-words';
import { controlName, nameOf } from '../dom/names';
import { controlRole, isDisabled } from '../dom/roles';
import { visibleText } from '../dom/text';
import { flatParent, matchesCss } from '../dom/tree';
import { isSeen, sightOf } from '../dom/visibility';

export interface PagerControls {
  next?: Element;
  isLast: boolean;
  hasPrevious: boolean;
}

const OFF_CLASS = /(?:^|[\s_-])(?:disabled|inactive|unavailable)(?:$|[\s_-])/i;
const CURRENT = /(?:^|[\s_-])(?:active|current|currentpage|selected|this-page)(?:$|[\s_-])/i;
const NEXT_CLASS = /(?:^|[\s_-])next(?:$|[\s_-]|page|btn|button)|[a-z]Next/;
const NOT_PAGERS =
  '[class*=carousel i], [class*=slider i], [class*=swiper i], [class*=slick i], [class*=calendar i], [class*=picker i], [role=tablist]';
const NEXT_SIGN = /^(?:[›>→❯▶▸⟩〉]|(?:chevron|angle|arrow|caret|keyboard arrow) right|navigate next)$/;

export function isSwitchedOff(control: Element): boolean {
  const wrapper = flatParent(control);
  const own = [control, ...(wrapper?.childElementCount === 1 ? [wrapper] : [])];
  return (
    isDisabled(control) ||
    own.some((each) => each.hasAttribute('disabled') || OFF_CLASS.test(each.getAttribute('class') ?? '')) ||
    getComputedStyle(control).pointerEvents === 'none'
  );
}

interface Labelled {
  element: Element;
  /** Its name and its text, which may differ: "Go to page 2" and "2". */
  labels: string[];
  isControl: boolean;
}

function labelled(element: Element): Labelled[] {
  const role = element.textContent.length < 300 && isSeen(sightOf(element)) ? controlRole(element) : undefined;
  if (role && /^(?:link|button|clickable|menuitem)$/.test(role)) {
    if (matchesCss(element, '[aria-haspopup]:not([aria-haspopup=false]), summary') || element.closest(NOT_PAGERS))
      return [];
    const labels = [controlName(element, role), visibleText(element, 60), element.getAttribute('title') ?? ''];
    return [{ element, labels: labels.filter(Boolean), isControl: true }];
  }
  // The present page and a switched-off Next are often plain text.
  const isPlain =
    !role && element.childElementCount === 0 && element.textContent.length < 30 && !element.closest('a[href], button');
  const text = isPlain ? visibleText(element, 30) : '';
  return text
    ? [{ element, labels: [text], isControl: matchesCss(element, 'a') || !!element.closest('li[tabindex]') }]
    : [];
}

function numberOf({ labels }: Labelled): number | undefined {
  const text = labels.find((label) => /^\d{1,6}$/.test(label));
  return text ? Number(text) : undefined;
}

function isCurrent({ element }: Labelled): boolean {
  return [element, flatParent(element)].some(
    (each) =>
      !!each &&
      (matchesCss(each, '[aria-current]:not([aria-current=false])') || CURRENT.test(each.getAttribute('class') ?? '')),
  );
}

/** A row of page numbers. Sizes to choose from, such as 10, 25 and 50, do not count up by one. */
function byNumbers(parts: Labelled[]): PagerControls | undefined {
  const numbers = parts.filter((part) => numberOf(part) !== undefined);
  const besideOf = (part: Labelled, step: 1 | -1) => {
    const other = numbers[numbers.indexOf(part) + step];
    const isOnLine =
      other && Math.abs(other.element.getBoundingClientRect().top - part.element.getBoundingClientRect().top) < 20;
    return isOnLine && other.isControl && numberOf(other) === (numberOf(part) ?? 0) + step ? other.element : undefined;
  };
  const inRow = numbers.filter((part) => besideOf(part, 1) ?? besideOf(part, -1));
  const current = inRow.find(isCurrent) ?? inRow.find((part) => !part.isControl || isSwitchedOff(part.element));
  if (!current) return undefined;
  const next = besideOf(current, 1);
  return { next, isLast: !next, hasPrevious: numberOf(current) !== 1 };
}

function isUnder(control: Element, lastRow: Element): boolean {
  const [own, row, list] = [control, lastRow, flatParent(lastRow) ?? lastRow].map((each) =>
    each.getBoundingClientRect(),
  );
  return (
    !!own &&
    !!row &&
    !!list &&
    own.top >= row.top - 1 &&
    own.left < Math.max(list.right, row.right) &&
    own.right > Math.min(list.left, row.left)
  );
}

function pagerAmong(parts: Labelled[], lastRow: Element): PagerControls | undefined {
  const isOn = ({ element, isControl }: Labelled) => isControl && !isSwitchedOff(element);
  const numbered = byNumbers(parts);
  const isPrevious = ({ element, labels }: Labelled) =>
    matchesCss(element, '[rel~=prev]') || labels.some(isPreviousLabel);
  const hasPrevious =
    numbered?.hasPrevious ?? parts.some((part) => isPrevious(part) && isOn(part) && !isDeadLink(part.element));
  const choose = (test: (part: Labelled) => boolean): PagerControls | undefined => {
    const all = parts.filter(test);
    const next = all.find(isOn)?.element;
    return all.length > 0 ? { next, isLast: !next, hasPrevious } : undefined;
  };
  const named = choose(({ element, labels }) => matchesCss(element, '[rel~=next]') || labels.some(isNextLabel));
  if (named && numbered?.isLast && named.next && isDeadLink(named.next)) return numbered;
  const classesOf = ({ element }: Labelled) =>
    `${element.getAttribute('class')} ${flatParent(element)?.getAttribute('class')}`;
  const more = choose((part) => part.isControl && part.labels.some(isMoreLabel) && isUnder(part.element, lastRow));
  return (
    named ??
    numbered ??
    // A button that loads more is also switched off while it loads.
    (more && { ...more, isLast: false }) ??
    choose(
      (part) =>
        part.isControl &&
        (part.labels.some((label) => NEXT_SIGN.test(label)) ||
          (NEXT_CLASS.test(classesOf(part)) && part.labels.every((label) => label.length < 20))),
    ) ??
    choose((part) => part.isControl && part.labels.includes('»')) ??
    (hasPrevious ? { isLast: false, hasPrevious } : undefined)
  );
}

function isDeadLink(control: Element): boolean {
  return (
    control instanceof HTMLAnchorElement && (control.href === location.href || control.getAttribute('href') === '#')
  );
}

/** The pager that is nearest to the list. To be called within a pass. */
export function findPager(levels: Iterable<Element[]>, lastRow: Element): PagerControls {
  let hasPrevious = false;
  for (const elements of levels) {
    const pager = pagerAmong(elements.flatMap(labelled), lastRow);
    hasPrevious ||= pager?.hasPrevious ?? false;
    if (pager?.next || pager?.isLast) return { ...pager, hasPrevious };
  }
  return { isLast: false, hasPrevious };
}

export function lastingTarget(control: Element): string {
  const name = nameOf(control) || visibleText(control, 60);
  if (name && !/\d/.test(name)) return `text=${name}`;
  const classes = [...control.classList].map((each) => `.${CSS.escape(each)}`).join('');
  const place = control.nextElementSibling ? '' : ':last-child';
  return `css=${control.id ? `#${CSS.escape(control.id)}` : control.localName + classes + place}`;
}
