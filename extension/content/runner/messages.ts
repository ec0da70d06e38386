// What a page says about a form that was sent, as plain text.
import { maskSecrets } from '#shared/policy/mask';
import { queryAll } from '../act/lookup';
import { isDrawn } from '../dom/drawn';
import { isField } from '../dom/field-kinds';
import { nameOf } from '../dom/names';
import { isSensitive, sensitiveValues } from '../dom/sensitive';
import { visibleText } from '../dom/text';
import { matchesCss, referencedBy } from '../dom/tree';

const ERROR = ['error', 'invalid', 'danger', 'negative'].map((word) => `[class*=${word} i]`).join();
const OPERABLE = 'a, button, input, select, textarea, [role=button]';
const LONGEST = 300;
const LISTED = 8;

function textsOf(elements: Element[]): string[] {
  const drawn = elements.filter((element) => !element.closest(OPERABLE) && isDrawn(element));
  const innermost = drawn.filter((element) => !drawn.some((other) => other !== element && element.contains(other)));
  return innermost
    .map((element) => visibleText(element, LONGEST))
    .filter((text) => text !== '' && text.length < LONGEST);
}

function complaintOf(field: Element): string {
  const linked = textsOf([...referencedBy(field, 'aria-errormessage'), ...referencedBy(field, 'aria-describedby')]);
  // The browser's message may quote the value.
  const native = isSensitive(field) ? '' : (field as Partial<HTMLInputElement>).validationMessage;
  return `${nameOf(field)}: ${linked.join(' ') || native || 'invalid'}`;
}

export function pageMessages(): { validation: string[]; alerts: string[] } {
  const fields = queryAll('[aria-invalid=true], :user-invalid').filter((field) => isField(field) && isDrawn(field));
  const complaints = fields.slice(0, LISTED).map(complaintOf);
  const errors = textsOf(
    queryAll(ERROR)
      .slice(0, 20 * LISTED)
      .filter(
        (element) =>
          !matchesCss(element, 'html, body, label, td, tr') && !element.querySelector('input, select, textarea'),
      ),
  ).filter((text) => !complaints.some((complaint) => complaint.includes(text)));
  const validation = [...complaints, ...errors];
  const alerts = textsOf(queryAll('[role=alert]').slice(0, 20 * LISTED)).filter(
    (text) => !validation.some((other) => other.includes(text) || text.includes(other)),
  );
  const listed = (texts: string[]) =>
    [...new Set(texts)].slice(0, LISTED).map((text) => maskSecrets(text, sensitiveValues()));
  return { validation: listed(validation), alerts: listed(alerts) };
}
