// Words by which an element can be found again on a later visit.
import type { Locator } from '#shared/protocol/results';
import { containerName, nameOf } from '../dom/names';
import { inOnePass } from '../dom/pass';
import { elementOf } from '../dom/registry';
import { controlRole } from '../dom/roles';
import { isSensitive } from '../dom/sensitive';
import { visibleText } from '../dom/text';
import { flatClosest, flatContains } from '../dom/tree';
import { contextOf } from './containers';
import { find } from './find';

const LONGEST_NAME = 200;
const LONGEST_CONTEXT = 80;
const CONTEXTS_TRIED = 4;
const RECORD = 'tr, li, article, fieldset, form, dialog, [role=row], [role=listitem], [role=dialog]';

/** Role and name alone, which costs no search. */
export function namesOf(element: Element): Locator {
  const role = controlRole(element) ?? '';
  const name = role ? nameOf(element) : containerName(element) || visibleText(element, LONGEST_NAME);
  return { role, name, ...(isSensitive(element) && { isSensitive: true }) };
}

function contextsOf(element: Element, name: string): string[] {
  const record = flatClosest(element, RECORD);
  const parts = [...(record?.children ?? [])].filter((part) => !flatContains(part, element));
  const texts = [...parts.slice(0, CONTEXTS_TRIED).map((part) => visibleText(part, LONGEST_NAME)), contextOf(element)];
  const usable = texts.filter((text) => text !== '' && text !== name && text.length <= LONGEST_CONTEXT);
  // A bare number is usually a position, which another day's list gives to another row.
  return usable.sort((a, b) => Number(/^\d{1,3}$/.test(a)) - Number(/^\d{1,3}$/.test(b)));
}

const exactly = (text: string) => ({ kind: 'text', text, isWhole: true }) as const;

export function locatorOf(element: Element): Locator {
  return inOnePass(() => {
    const names = namesOf(element);
    const { role, name } = names;
    const isFoundIn = (context?: string) => {
      const { matches, count } = find({
        query: { kind: 'text', text: name, role: role || undefined },
        within: context === undefined ? undefined : exactly(context),
        purpose: 'click',
        frames: [],
      });
      return count === 1 && matches.every(({ node }) => elementOf(node) === element);
    };
    if (name !== '' && isFoundIn()) return names;
    const context = name === '' ? undefined : contextsOf(element, name).find(isFoundIn);
    return context ? { ...names, context } : { ...names, isAmbiguous: true };
  });
}
