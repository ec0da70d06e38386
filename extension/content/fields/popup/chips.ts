// The chosen values of a multi-select or a tag input, and the buttons that take values out.
import { flatContains, flatParent, matchesCss } from '../../dom/tree';
import { BUTTON, descendants, hintsOf, leavesOnClick, lineage, takesTyping } from '../elements';
import { boxOf, CROSS, displayed, liesInside, typedIn, valuePieces } from './display';

export interface Chip {
  label: string;
  remover?: Element;
}

const REMOVES = /remove|delete|close|dismiss|cancel|deselect|(tag|token|chip)[-_]*icon/i;
/** Of the width that it has. */
const WIDEST_CHIP = 0.7;

/** Without buttons to remove them, the values are the pieces of the field's text, or a list with commas. */
export function chipsOf(field: Element, knownLabels: string[] = []): Chip[] {
  const chips = removableChips(field);
  if (chips.length > 0) return chips;
  const pieces = displayed(field);
  if (pieces.length > 1) return pieces.map((piece) => ({ label: piece.replace(/,$/, '') }));

  const text = pieces[0] ?? (takesTyping(field) ? '' : typedIn(field));
  const withCommas = knownLabels.filter((label) => label.includes(',') && text.includes(label));
  const rest = withCommas.reduce((left, label) => left.replace(label, ''), text);
  return [...withCommas, ...rest.split(/[,、]/)].map((label) => ({ label: label.trim() })).filter(({ label }) => label);
}

/** Those within the field's outline, which mark it as a multi-select even when the agent gave one value. */
export function countChipsInside(field: Element): number {
  return removableChips(field).filter(({ remover }) => remover && liesInside(remover, field)).length;
}

function removableChips(field: Element): Chip[] {
  const box = boxOf(field);
  const pieces = valuePieces(box, field);
  const textIn = (element: Element) =>
    pieces
      .filter((piece) => flatContains(element, piece.element))
      .map(({ text }) => text)
      .join('\n');
  const removerByChip = new Map<Element, Element>();
  for (const remover of descendants(box).filter((element) => mayRemove(element, textIn(element) !== ''))) {
    const chip = lineage(remover).find((outer) => outer === box || textIn(outer));
    // The innermost remover is kept, since a click on it reaches the others too.
    if (chip && !flatContains(chip, field) && isChipShaped(chip, box)) removerByChip.set(chip, remover);
  }
  const chips = [...removerByChip.keys()];
  return [...removerByChip]
    .filter(([chip]) => !chips.some((other) => other !== chip && flatContains(chip, other)))
    .map(([chip, remover]) => ({ label: textIn(chip), remover }));
}

/** Chips flow like words. The rows of a list near the field have delete buttons too, and those delete real things. */
function isChipShaped(chip: Element, box: Element): boolean {
  if (matchesCss(chip, 'tr') || chip.querySelector('input:not([type=hidden])')) return false;
  const flows = lineage(chip, 1).some((part) => {
    const { display, float } = getComputedStyle(part);
    return (
      part !== box &&
      (display.startsWith('inline') ||
        float !== 'none' ||
        getComputedStyle(flatParent(part) ?? part).flexWrap === 'wrap')
    );
  });
  return flows || chip.getBoundingClientRect().width < WIDEST_CHIP * box.getBoundingClientRect().width;
}

function mayRemove(element: Element, hasText: boolean): boolean {
  const hints = hintsOf(element);
  if (
    /clear|arrow|indicator|toggle|\b(add|edit)\b/i.test(hints) ||
    matchesCss(element, '[aria-haspopup], [aria-expanded]')
  )
    return false;
  // A whole chip may be the button.
  if (hasText) return matchesCss(element, BUTTON) && !leavesOnClick(element) && /remove|delete|tag|chip/i.test(hints);
  const isCross = element.childElementCount === 0 && CROSS.test(element.textContent.trim());
  return isCross || matchesCss(element, BUTTON) || REMOVES.test(hints);
}

/** The button that empties a select. */
export function clearButtonOf(field: Element): Element | undefined {
  const clears = (part: Element) =>
    /clear(?!able|fix)|remove|deselect/i.test(hintsOf(part)) && !flatContains(part, field);
  return descendants(boxOf(field)).findLast((part) => clears(part) && !leavesOnClick(part) && liesInside(part, field));
}
