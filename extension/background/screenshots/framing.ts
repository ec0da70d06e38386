// Decides what a picture shows, and how sharply.
import type { Rect, Screen } from '#messages/read';
import { PillionError } from '#shared/protocol/errors';
import { mark, type NodeId } from '#shared/snapshot/marks';
import { isAttached } from '../browser/debugger';
import type { Page } from '../clients/page';
import { boxOf } from '../targets/geometry';
import { encloses, onWholePixels, overlap } from './rects';

export interface Framing {
  subject: 'viewport' | 'element' | 'full page';
  screen: Screen;
  /** From the viewport's corner. Absent for the viewport itself, whose size may yet change. */
  area?: Rect;
  /** The same, when it reaches outside the viewport. */
  beyond?: Rect;
  /** The most image pixels worth spending on a CSS pixel. */
  sharpest: number;
  notes: string[];
}

/** In CSS pixels. Even this much is a sliver once it has been scaled to fit. */
const LONGEST_AREA = 40_000;
const MOST_PIXELS = 40_000_000;

export async function chooseArea(page: Page, node: NodeId | undefined, fullPage: boolean): Promise<Framing> {
  if (node) await page.ask(node, 'showForPicture', { node });
  const screen = await page.ask(0, 'measureScreen', {});
  // A small element is worth every device pixel; a whole screen is as legible at one pixel for each CSS pixel.
  const sharpest = node ? screen.pixelRatio : Math.min(1, screen.pixelRatio);
  const notes: string[] = [];
  if (!node && !fullPage) return { subject: 'viewport', screen, sharpest, notes };

  const area = node ? await elementArea(page, node, screen) : screen.document;
  const framing: Framing = { subject: node ? 'element' : 'full page', screen, area, sharpest, notes };
  if (!node && screen.scroller)
    notes.push(`the page scrolls inside [${mark(screen.scroller)} scroller: more]; scroll that to see the rest`);
  if (encloses(screen.visible, area)) return framing;
  if (!isAttached(page.tab.id)) {
    notes.push('only what is in the viewport, since the browser refuses its debugger here; scroll to see the rest');
    return framing;
  }
  const longest = Math.round(Math.max(area.width, area.height));
  if (longest > LONGEST_AREA) notes.push(`only the first ${LONGEST_AREA} px of ${longest}; scroll to see the rest`);
  return {
    ...framing,
    beyond: { ...area, width: Math.min(area.width, LONGEST_AREA), height: Math.min(area.height, LONGEST_AREA) },
  };
}

export function scaleToFit({ width, height }: Rect, longestSide: number, sharpest: number): number {
  return Math.min(sharpest, longestSide / Math.max(width, height), Math.sqrt(MOST_PIXELS / (width * height)));
}

/** VS Code shrinks a picture whose shorter side is over 768 px, and its pixels would then be wrong as `xy=` targets. */
export function largestScaleFor(clientName: string, { width, height }: Rect): number {
  const isVsCode = /^(Visual Studio Code|Code - OSS|VSCodium)/.test(clientName);
  return isVsCode ? 768 / Math.min(width, height) : Number.POSITIVE_INFINITY;
}

async function elementArea(page: Page, node: NodeId, screen: Screen): Promise<Rect> {
  const box = overlap(await boxOf(page, node), screen.document);
  if (box) return onWholePixels(box);
  throw new PillionError(
    'not_found',
    'That element takes up no room on the page. Scope to what holds it, or leave scope out.',
  );
}
