import { MASK } from '#shared/policy/mask';
import { isSensitive, sensitiveValues } from '../dom/sensitive';
import { makePart, type Part, VERBATIM } from './parts';

/** A field, holding what it shows now, which its attributes and children do not say. A select that is the scope lists its options. */
export function fieldPart(
  element: Element,
  part: Part,
  clean: (text: string) => string,
  isScope: boolean,
): Part | undefined {
  const line = (text: string) => clean(text).replace(/\s+/g, ' ');
  const holding = (text: string, attributes: Record<string, string> = {}): Part => {
    const { checked: _initial, ...others } = part.attributes;
    return { ...part, attributes: { ...others, ...attributes }, children: [text] };
  };
  if (element instanceof HTMLInputElement) {
    if (element.type === 'checkbox' || element.type === 'radio') {
      return element.checked ? holding('[x]', { checked: '' }) : holding('[ ]');
    }
    const shown =
      element.type === 'file' ? [...(element.files ?? [])].map(({ name }) => name).join(', ') : element.value;
    const value = shown && isSensitive(element) ? MASK : line(shown);
    return holding(value, value ? { value } : {});
  }
  if (isSensitive(element)) return holding(MASK);
  if (element instanceof HTMLTextAreaElement) {
    if (!/\n|\s\s/.test(element.value)) return holding(line(element.value));
    const children = [makePart(VERBATIM, [clean(element.value)])];
    return { ...part, kind: 'pre', block: true, attributes: { ...part.attributes, exact: '' }, children };
  }
  if (element instanceof HTMLSelectElement) {
    if (isScope) {
      const options = [...element.options].map(({ label, selected }) => {
        const option = makePart('option', [line(label)], true);
        return selected ? { ...option, attributes: { selected: '' } } : option;
      });
      return { ...part, children: options };
    }
    const chosen = [...element.selectedOptions].map(({ label }) => ({
      ...makePart('option', [line(label)]),
      attributes: { selected: '' },
    }));
    return { ...part, children: chosen.flatMap((option, index) => (index > 0 ? [', ', option] : [option])) };
  }
  const checked = /^(checkbox|radio|switch)$/.test(part.attributes.role ?? '') && part.attributes['aria-checked'];
  if (checked && !element.textContent.trim()) return holding(checked === 'true' ? '[x]' : '[ ]');
  if (element instanceof HTMLProgressElement || element instanceof HTMLMeterElement) {
    return holding(`${element.value}/${element.max}`);
  }
  return undefined;
}

/** The secrets, and what sensitive fields hold, since a page may write that out as text. */
export function privateTexts(secrets: string[]): string[] {
  // Asking about a field is what makes its present value known.
  document.querySelectorAll('input').forEach(isSensitive);
  return [...secrets, ...sensitiveValues()];
}
