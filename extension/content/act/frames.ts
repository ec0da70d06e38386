import type { Box } from '#messages/act';
import type { NodeId } from '#shared/snapshot/marks';
import { containerIdOf } from '../dom/registry';
import { allRoots } from '../dom/tree';
import { tellWorker } from '../worker';

const GREETING = 'pillionFrame';

export const FRAME = 'iframe, frame, object';

export function greetFrames(): { nonce: string; owner: NodeId }[] {
  const owners = allRoots().flatMap((root) => [...root.querySelectorAll<HTMLIFrameElement>(FRAME)]);
  return owners.flatMap((owner) => {
    if (!owner.contentWindow) return [];
    const nonce = crypto.getRandomValues(new Uint32Array(3)).join('-');
    // An object, since many pages parse any string that they are posted as JSON.
    owner.contentWindow.postMessage({ [GREETING]: nonce }, '*');
    return { nonce, owner: containerIdOf(owner) };
  });
}

function onMessage(event: MessageEvent<Record<string, unknown> | null>): void {
  const nonce = event.data?.[GREETING];
  if (typeof nonce !== 'string' || event.source !== window.parent) return;
  event.stopImmediatePropagation();
  tellWorker('frameGreeted', { nonce }).catch(() => {});
}

export function answerGreetings(): void {
  if (window !== window.parent) addEventListener('message', onMessage, true);
}

/** Where a frame's viewport lies in this one, and how much a CSS transform has scaled it. */
export function contentBox(owner: Element): Box & { scale: number } {
  const { left, top, width } = owner.getBoundingClientRect();
  const scale = owner instanceof HTMLElement && owner.offsetWidth > 0 ? width / owner.offsetWidth : 1;
  const style = getComputedStyle(owner);
  return {
    x: left + (owner.clientLeft + Number.parseFloat(style.paddingLeft)) * scale,
    y: top + (owner.clientTop + Number.parseFloat(style.paddingTop)) * scale,
    width: owner.clientWidth * scale,
    height: owner.clientHeight * scale,
    scale,
  };
}
