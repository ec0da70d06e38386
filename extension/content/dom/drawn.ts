import { blockingModal, declaredModals } from './modal';
import { isSeen, sightOf } from './visibility';

/** A person could see it, after scrolling if need be. */
export function isDrawn(element: Element): boolean {
  const sight = sightOf(element);
  if (!isSeen(sight)) return false;
  if (sight.display === 'contents' || element.hasChildNodes()) return true;
  const { width, height } = element.getBoundingClientRect();
  return width > 0 && height > 0;
}

/** The dialog that has the person's attention: it blocks the page, whatever its role, or it says that it does. */
export function openModal(): Element | undefined {
  return blockingModal() ?? declaredModals().at(-1);
}
