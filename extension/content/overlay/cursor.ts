// Draws where the agent is working. Boxes come from an IntersectionObserver, which reports after the page's own layout
// and only while it is being drawn, so nothing here makes the page lay out or an action wait.
import { maskSecrets } from '#shared/policy/mask';
import { namesOf } from '../act/locator';
import { inOnePass } from '../dom/pass';
import { createLayer, type Layer } from './layer';

const SHOWN_MS = 2500;
const FADE_MS = 300;
const CAPTION = { width: 280, height: 48 };
/** The cursor rests near the start of a wide target, where the eye is. */
const MAX_INSET = 120;

let parts: Layer | undefined;
let following: AbortController | undefined;
let fade: Animation | undefined;

/** `Click Save`. A name is never a field's value. */
export function captionFor(element: Element, verb: string, secrets: string[]): string {
  const { name, role } = inOnePass(() => namesOf(element));
  return `${verb} ${maskSecrets(name, secrets) || role}`.trim();
}

export function pointAt(element: Element, text: string): void {
  // In an editable document the overlay would become part of what the person is writing.
  if (!(document.documentElement instanceof HTMLElement) || document.documentElement.isContentEditable) return;
  following?.abort();
  following = new AbortController();
  const signal = AbortSignal.any([following.signal, AbortSignal.timeout(SHOWN_MS)]);

  let shown = false;
  const observer = new IntersectionObserver((entries) => {
    const entry = entries.at(-1);
    if (signal.aborted || !entry) return;
    parts ??= createLayer();
    parts.outline.hidden = !entry.isIntersecting;
    if (!entry.isIntersecting) return;
    place(parts, entry, text);
    if (!shown) show(parts);
    shown = true;
  });
  const measure = () => {
    observer.disconnect();
    observer.observe(element);
  };
  addEventListener('scroll', measure, { capture: true, passive: true, signal });
  signal.addEventListener('abort', () => observer.disconnect());
  measure();
}

export function clearOverlay(): void {
  following?.abort();
  fade?.cancel();
  parts?.host.remove();
}

function place({ outline, pointer, caption }: Layer, entry: IntersectionObserverEntry, text: string): void {
  const { intersectionRect: box, rootBounds: view } = entry;
  outline.style.cssText = `translate: ${box.x}px ${box.y}px; width: ${box.width}px; height: ${box.height}px`;
  const x = box.x + Math.min(box.width * 0.7, MAX_INSET);
  const y = box.y + Math.min(box.height * 0.7, MAX_INSET);
  pointer.style.translate = `${x}px ${y}px`;
  caption.dataset.text = text;
  // A frame is told only of the top viewport, if of any.
  const room = window === top ? view : null;
  caption.classList.toggle('leftwards', room !== null && x + CAPTION.width > room.width && x > CAPTION.width);
  caption.classList.toggle('upwards', room !== null && y + CAPTION.height > room.height);
}

function show({ host, layer }: Layer): void {
  // The top layer is above every z-index, and what enters it last is above the page's modal dialogs too.
  if (!host.isConnected) {
    document.documentElement.append(host);
    layer.showPopover();
  } else if (document.querySelector(':modal, :popover-open')) {
    layer.hidePopover();
    layer.showPopover();
  }
  fade?.cancel();
  fade = layer.animate({ opacity: [1, 0] }, { delay: SHOWN_MS, duration: FADE_MS, fill: 'forwards' });
  fade.onfinish = clearOverlay;
}
