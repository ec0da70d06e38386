import { mark } from '#shared/snapshot/marks';
import { quote, renderControl } from '#shared/snapshot/notation';
import type { Control } from '#shared/snapshot/tree';
import { containerName, controlName } from './names';
import { inOnePass } from './pass';
import { nodeIdOf } from './registry';
import { controlRole } from './roles';
import { contentsOf, flagsOf } from './state';
import { visibleText } from './text';

export function toControl(element: Element, role: string): Control {
  const control: Control = {
    id: nodeIdOf(element),
    role,
    name: controlName(element, role),
    ...contentsOf(element, role),
  };
  if (role === 'combobox' && control.value === control.name && element.localName !== 'input') delete control.value;
  const flags = flagsOf(element, role);
  if (flags.length > 0) control.flags = flags;
  return control;
}

/** One element in the notation. */
export function describe(element: Element): string {
  return inOnePass(() => {
    const role = controlRole(element);
    if (role) return renderControl({ ...toControl(element, role), options: undefined }, 'brief');
    const text = containerName(element) || visibleText(element, 400) || `<${element.localName}>`;
    return `[${mark(nodeIdOf(element))} text: ${quote(text, 80)}]`;
  });
}
