// Many modals have no role, and many elements with `aria-modal` block nothing. What is drawn on top decides.
import { isSeen, sightOf } from './visibility';
import { deepElementFromPoint, flatClosest, flatContains, flatParent } from './tree';

const DIALOG = 'dialog[open], [role=dialog], [role=alertdialog], [aria-modal=true]';
const BACKDROP_SHARE = 0.9;

type Share = readonly [x: number, y: number];
const CORNERS: Share[] = [
  [0.02, 0.97],
  [0.97, 0.5],
];
/** Where a panel may be: the middle, then the places of top dialogs, drawers and sheets. */
const PANEL_SPOTS: Share[] = [
  [0.5, 0.5],
  [0.5, 0.3],
  [0.5, 0.15],
  [0.93, 0.5],
  [0.07, 0.5],
  [0.5, 0.9],
];

function hitAt([x, y]: Share): Element | null {
  return deepElementFromPoint(x * innerWidth, y * innerHeight);
}

/** Drawn dialogs that float over the page and say that they are modal. */
export function declaredModals(): Element[] {
  return [...document.querySelectorAll('[aria-modal=true]')].filter(
    (dialog) => isSeen(sightOf(dialog)) && flatClosest(dialog, (at) => sightOf(at)?.floats),
  );
}

/** The dialog that keeps a person from the rest of the page. */
export function blockingModal(): Element | undefined {
  const hits = CORNERS.flatMap((corner) => hitAt(corner) ?? []);
  // A hit on `::backdrop` counts as one on its dialog, in a shadow root too.
  const native = hits.map((hit) => flatClosest(hit, 'dialog:modal')).find(Boolean);
  if (native) return native;
  const cover = hits.map((hit) => flatClosest(hit, coversViewport)).find(Boolean);
  // Consent managers draw their backdrop and dialog in a frame over the whole page.
  const framed = hits.every((hit) => hit.localName === 'iframe');
  if (cover)
    return framed && getComputedStyle(cover).position === 'fixed' && hasTextBeside(cover) ? cover : panelOver(cover);
  const pageIsOff = hits.every((hit) => hit === document.documentElement || hit === document.body);
  if (!pageIsOff || !document.body) return undefined;
  const switchedOff =
    getComputedStyle(document.body).pointerEvents === 'none' || document.querySelector('body > [inert]');
  return switchedOff ? drawnDialogs(document).at(-1) : undefined;
}

function drawnDialogs(root: ParentNode): Element[] {
  return [...root.querySelectorAll(DIALOG)].filter((dialog) => isSeen(sightOf(dialog)));
}

function coversViewport(element: Element): boolean {
  if (element === document.body || !/fixed|absolute/.test(getComputedStyle(element).position)) return false;
  const { width, height } = element.getBoundingClientRect();
  return width >= BACKDROP_SHARE * innerWidth && height >= BACKDROP_SHARE * innerHeight;
}

function panelOver(cover: Element): Element | undefined {
  const hits = PANEL_SPOTS.flatMap((spot) => hitAt(spot) ?? []).filter((hit) => !flatContains(hit, cover));
  const dialog = hits.map((hit) => flatClosest(hit, DIALOG)).find(Boolean) ?? flatClosest(cover, DIALOG);
  const empty = !cover.textContent?.trim();
  // An application's shell fills the viewport as well, with dialogs in it that block nothing.
  if (dialog && (empty || flatContains(dialog, cover) || cover.textContent === dialog.textContent)) return dialog;
  if (!dims(cover) || !hidesContent(cover)) return undefined;
  if (!empty) return dialog ?? drawnDialogs(cover).at(-1) ?? cover;
  const [hit] = hits;
  const panel = hit && flatClosest(hit, (at) => flatContains(flatParent(at) ?? at, cover));
  return panel ?? drawnDialogs(document).at(-1);
}

function hasTextBeside(cover: Element): boolean {
  return [...document.body.children].some(
    (other) => !flatContains(other, cover) && other.checkVisibility() && !!other.textContent.trim(),
  );
}

function dims(cover: Element): boolean {
  const { backgroundColor, backdropFilter, opacity, position } = getComputedStyle(cover);
  const alpha = Number(/(?:rgba\(.*,|\/) ([\d.]+)\)$/.exec(backgroundColor)?.[1] ?? 1) * Number(opacity);
  return backdropFilter !== 'none' || (alpha > 0 && (alpha < 1 || position === 'fixed'));
}

/** Whether the page has text of its own under the cover. */
function hidesContent(cover: Element): boolean {
  const spots: Share[] = [[0.03, 0.04], [0.1, 0.1], ...PANEL_SPOTS];
  return spots.some(([x, y]) => {
    const stack = document.elementsFromPoint(x * innerWidth, y * innerHeight);
    const depth = stack.findIndex((element) => flatContains(element, cover));
    return stack.slice(depth + 1).some((under) => !flatContains(under, cover) && !!under.textContent?.trim());
  });
}

/** Whether something outside a modal, such as its list of options or a toast, is drawn over the backdrop. */
export function isOverModal(element: Element, modal: Element): boolean {
  const { left, top, width, height } = element.getBoundingClientRect();
  if (width === 0 || height === 0 || flatContains(element, modal)) return false;
  const hit = deepElementFromPoint(left + width / 2, top + height / 2);
  return !!hit && flatContains(element, hit);
}
