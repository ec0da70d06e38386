// What happens in a frame before every step on an element, whether the frame or the worker runs it.
import type { Locator } from '#shared/protocol/results';
import { quote } from '#shared/snapshot/notation';
import { watchAround } from '../act/activity';
import { concealedControls } from '../act/candidates';
import { locatorOf, namesOf } from '../act/locator';
import { keptLookup } from '../act/lookup';
import { describe } from '../dom/describe';
import { isDrawn } from '../dom/drawn';
import { inOnePass } from '../dom/pass';
import { flatClosest, matchesCss } from '../dom/tree';
import { beginEdit, forgetEdits } from './bystanders';

const CLOSED = '[aria-expanded=false], details:not([open])';

/** A control with the same words as some plain text, and what keeps it out of sight. */
function hiddenTwinOf(text: string): string | undefined {
  const [control] = text === '' ? [] : concealedControls(keptLookup(), { kind: 'text', text });
  if (!control) return undefined;
  const closed = flatClosest(control, (at) => matchesCss(at, CLOSED) && isDrawn(at));
  const opener = closed?.querySelector(':scope > summary') ?? closed;
  return `a control called "${quote(text, 60)}" is ${opener ? `in ${describe(opener)}, which is closed` : 'in the page, but not drawn'}`;
}

export function beginStep(
  element: Element,
  { isNamed, edits }: { isNamed: boolean; edits: boolean },
): { locator: Locator; hiddenTwin?: string } {
  watchAround(element);
  return inOnePass(() => {
    if (edits) beginEdit(element);
    else forgetEdits();
    const locator = (isNamed ? namesOf : locatorOf)(element);
    return { locator, hiddenTwin: locator.role === '' && !edits ? hiddenTwinOf(locator.name) : undefined };
  });
}
