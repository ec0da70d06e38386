import { perPass } from './pass';
import { builtIn } from './tree';

const LABELABLE = new Set(['input', 'select', 'textarea', 'button', 'meter', 'output', 'progress']);

/** `element.labels` searches the whole document each time, which is quadratic in a table of checkboxes. */
const labelsByTarget = perPass((root: Node) => {
  const labels = new Map<string, HTMLLabelElement[]>();
  if (!(root instanceof Document || root instanceof ShadowRoot)) return labels;
  for (const label of root.querySelectorAll<HTMLLabelElement>('label[for]')) {
    labels.set(label.htmlFor, [...(labels.get(label.htmlFor) ?? []), label]);
  }
  return labels;
});

export function labelsOf(element: Element): HTMLLabelElement[] {
  if (!LABELABLE.has(element.localName) && !builtIn(element, 'localName').includes('-')) return [];
  const pointing = element.id ? (labelsByTarget(element.getRootNode()).get(element.id) ?? []) : [];
  const around = element.closest('label');
  const labels = around && !pointing.includes(around) ? [around, ...pointing] : pointing;
  return labels.filter((label) => label.control === element);
}
