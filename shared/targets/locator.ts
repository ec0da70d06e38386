import type { Locator } from '../protocol/results';

/** The arguments of a step that find the element again. */
export function targetOf({ role, name, context }: Locator): { target: string; in?: string } {
  return { target: role ? `${role}: ${name}` : `text=${name}`, ...(context && { in: `exact=${context}` }) };
}
