// Frames, canvases, pictures and gauges: what the page holds that is not text.
import { toControl } from '../describe';
import { areasOf } from '../controls';
import { drawingLabel, hasReadableParts, isUnlabelledDrawing, markLabel } from '../drawings';
import { mathText } from '../math';
import { isSeen } from '../visibility';
import { svgTitle, tidy, visibleText } from '../text';
import { firstChildOf } from '../tree';
import type { Context } from './context';
import { newRegion } from './regions';
import { placed, type Writer } from './writer';

const MIN_FRAME_PX = 4;
const MIN_SURFACE_PX = 60;
const KINDS = new Map(
  Object.entries({
    iframe: 'frame',
    frame: 'frame',
    canvas: 'surface',
    embed: 'surface',
    object: 'surface',
    video: 'surface',
    progress: 'gauge',
    meter: 'gauge',
    img: 'picture',
    math: 'formula',
  }),
);

function kindOf(element: Element, aria: string | undefined): string | undefined {
  const kind = KINDS.get(element.localName);
  if (kind === 'surface' && element instanceof HTMLObjectElement && element.contentWindow) return 'frame';
  if (element instanceof SVGElement && aria !== 'progressbar') return drawingKind(element, aria);
  if (kind || !aria) return kind;
  if (aria === 'progressbar') return 'gauge';
  return aria === 'img' && element.hasAttribute('aria-label') && !element.querySelector('a, text')
    ? 'picture'
    : undefined;
}

function drawingKind(element: SVGElement, aria: string | undefined): string | undefined {
  if (element.localName !== 'svg') return markLabel(element) ? 'mark' : undefined;
  if (hasReadableParts(element)) return undefined;
  if (aria === 'img' ? drawingLabel(element) : element.ariaLabel && element.ariaHidden !== 'true') return 'picture';
  return isUnlabelledDrawing(element) ? 'surface' : undefined;
}

/** Tells whether the element was such a thing. */
export function writeEmbedded(writer: Writer, element: Element, aria: string | undefined, context: Context): boolean {
  const kind = kindOf(element, aria);
  if (!kind || !isSeen(context.sight)) return !!kind;
  if (isEmptySlot(element)) return true;
  if (kind === 'frame' || kind === 'surface') {
    const { width, height } = element.getBoundingClientRect();
    if (Math.min(width, height) < (kind === 'frame' ? MIN_FRAME_PX : MIN_SURFACE_PX)) return true;
    const note = `${Math.round(width)}×${Math.round(height)}, only a screenshot shows it`;
    const region = kind === 'frame' ? newRegion(element, kind) : newRegion(element, element.localName, note);
    if (context.view === 'out') region.outOfView = true;
    writer.add(placed(region, context));
  } else if (kind === 'mark') {
    if (!context.muted) writer.text(` (${markLabel(element)}) `, context);
  } else if (kind === 'formula') {
    if (!context.muted) writer.text(mathText(element), context);
  } else if (!context.muted) {
    const said = kind === 'gauge' ? gaugeText(element) : pictureText(element);
    if (said) writer.text(` (${said}) `, context);
    for (const area of areasOf(element)) writer.control(toControl(area, 'link'), context);
  }
  return true;
}

/** A frame that has been given nothing to show, as the slot of a blocked advertisement is. */
function isEmptySlot(element: Element): boolean {
  if (!(element instanceof HTMLIFrameElement) || element.getAttribute('src') || element.srcdoc) return false;
  const body = element.contentDocument?.body;
  return !!body && !firstChildOf(body) && !body.isContentEditable;
}

function pictureText(element: Element): string {
  const name = tidy(element.getAttribute('aria-label') ?? element.getAttribute('alt') ?? svgTitle(element));
  return name && `image: ${name}`;
}

function gaugeText(element: Element): string {
  const native = element instanceof HTMLProgressElement || element instanceof HTMLMeterElement;
  const [now, max] = native
    ? [element.getAttribute('value'), element.max]
    : [element.ariaValueNow, element.ariaValueMax ?? 100];
  const amount = element.ariaValueText ?? (now === null ? 'busy' : `${now} of ${max}`);
  return tidy(`${element.ariaLabel ?? 'progress'}: ${amount} ${native ? '' : visibleText(element, 80)}`);
}
