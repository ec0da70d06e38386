// What still stands between a form and its submission.
import { quote } from '#shared/snapshot/notation';
import { isField, isToggle } from '#shared/snapshot/tree';
import { drawnRoots } from '../model/surroundings';
import { describe } from './describe';
import { isDrawn, openModal } from './drawn';
import { controlRole, isDisabled, standIn } from './roles';
import { selectAll } from './select-all';
import { isSensitive } from './sensitive';
import { contentsOf, isInvalid, isRequired } from './state';
import { visibleText } from './text';
import { flatClosest, flatContains, flatParent, matchesCss, referencedBy } from './tree';

const SUSPECTS =
  '[required], [aria-required=true], [aria-invalid]:not([aria-invalid=false]), .is-invalid, :user-invalid';
const MESSAGE = '[role=alert], [class*=error i], [class*=invalid i]';
const MAX_LISTED = 12;

export function formProblems(near: Element | undefined): string[] {
  const form =
    near &&
    (near instanceof HTMLButtonElement && near.form
      ? near.form
      : flatClosest(near, 'form, [role=form], dialog, [role=dialog]'));
  const area = form ?? openModal();
  const fields = drawnRoots()
    .flatMap((root) => selectAll(root, SUSPECTS))
    .filter(
      (field) =>
        isField(controlRole(field) ?? '') && (area ? flatContains(area, field) : !near || !field.closest('form')),
    )
    .filter((field) => !isDisabled(field) && isDrawn(standIn(field)) && !isLaterRadio(field));
  const empty = fields.filter((field) => isRequired(field) && isEmpty(field) && !pageMessage(field));
  const invalid = fields.filter((field) => isInvalid(field) && !empty.includes(field));
  const problems = invalid
    .slice(0, MAX_LISTED)
    .map((field) => `invalid: ${describe(field)} ${quote(messageOf(field))}`.trim());
  if (invalid.length > MAX_LISTED) problems.push(`invalid: ${invalid.length - MAX_LISTED} more fields`);
  const more = empty.length > MAX_LISTED ? ` and ${empty.length - MAX_LISTED} more` : '';
  if (empty.length > 0) problems.push(`still empty: ${empty.slice(0, MAX_LISTED).map(describe).join(' ')}${more}`);
  return problems;
}

/** One radio speaks for its group. */
function isLaterRadio(field: Element): boolean {
  if (!(field instanceof HTMLInputElement) || field.type !== 'radio' || !field.name) return false;
  return (
    (field.form ?? document).querySelector(`input[type=radio][name="${CSS.escape(field.name)}"]:is(${SUSPECTS})`) !==
    field
  );
}

function isEmpty(field: Element): boolean {
  const native =
    field instanceof HTMLInputElement || field instanceof HTMLSelectElement || field instanceof HTMLTextAreaElement;
  if (native && field.required) return field.validity.valueMissing;
  const role = controlRole(field) ?? '';
  if (isToggle(role)) return role !== 'radio' && !matchesCss(field, ':checked, [aria-checked=true]');
  // A library's select keeps its search box empty, and shows the choice beside it.
  if (role === 'combobox' && native) return false;
  return field instanceof HTMLSelectElement ? field.value === '' : !contentsOf(field, role).value;
}

export function messageOf(field: Element): string {
  const native =
    field instanceof HTMLInputElement || field instanceof HTMLSelectElement || field instanceof HTMLTextAreaElement;
  // The browser's message may quote the value.
  return pageMessage(field) || (native && !isSensitive(field) ? field.validationMessage : '');
}

function pageMessage(field: Element): string {
  if (!isInvalid(field)) return '';
  const texts = (elements: Element[]) =>
    elements
      .map((element) => visibleText(element, 400))
      .filter(Boolean)
      .join(' ');
  const linked = texts(referencedBy(field, 'aria-errormessage')) || texts(referencedBy(field, 'aria-describedby'));
  if (linked) return linked;
  for (let at = flatParent(field), level = 0; at && level < 3; at = flatParent(at), level++) {
    if (at.querySelectorAll('input:not([type=hidden]), select, textarea').length > 1) break;
    const beside = texts([...at.querySelectorAll(MESSAGE)].filter((message) => !message.contains(field)).slice(0, 1));
    if (beside) return beside;
  }
  return '';
}
