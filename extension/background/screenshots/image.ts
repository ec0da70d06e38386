// Crops, scales, covers, labels and encodes. Done in the worker, so the page never sees a ref.
import type { Rect } from '#messages/read';
import type { Capture } from './capture';
import { grown, overlap } from './rects';

export interface Tag {
  ref: string;
  box: Rect;
}

interface Picture {
  capture: Capture;
  /** Like the boxes below, in CSS pixels from the viewport's corner. */
  area: Rect;
  covers: Rect[];
  labels: Tag[];
  /** A box to draw the eye to. */
  marked?: Rect;
}

type Pen = OffscreenCanvasRenderingContext2D;

/** In base64 this is still under 700 KB. */
const MOST_BYTES = 520_000;
const JPEG_QUALITIES = [0.85, 0.65, 0.45];
const COVER_COLOUR = '#555';
const MARK_COLOUR = '#5145cd';
const LABEL_COLOURS = ['#c2185b', '#1565c0', '#6a1b9a', '#bf360c', '#00695c'];
const TAG_HEIGHT = 14;

function draw({ capture, area, covers, labels, marked }: Picture, scale: number): OffscreenCanvas {
  const canvas = new OffscreenCanvas(
    Math.max(1, Math.round(area.width * scale)),
    Math.max(1, Math.round(area.height * scale)),
  );
  const pen = canvas.getContext('2d', { alpha: false, willReadFrequently: true });
  if (!pen) throw new Error('The picture is too large to draw');
  const placed = ({ x, y, width, height }: Rect) => ({
    x: (x - area.x) * scale,
    y: (y - area.y) * scale,
    width: width * scale,
    height: height * scale,
  });
  const photo = placed(capture.area);
  pen.imageSmoothingQuality = 'high';
  pen.drawImage(capture.bitmap, photo.x, photo.y, photo.width, photo.height);
  pen.fillStyle = COVER_COLOUR;
  for (const cover of covers) {
    const { x, y, width, height } = grown(placed(cover), 1);
    pen.fillRect(x, y, width, height);
  }
  if (marked) drawMark(pen, placed(marked), scale);
  drawLabels(
    pen,
    labels.map(({ ref, box }) => ({ ref, box: placed(box) })),
  );
  return canvas;
}

/** On a white line, so that it shows on any page. */
function drawMark(pen: Pen, { x, y, width, height }: Rect, scale: number): void {
  pen.save();
  pen.beginPath();
  pen.roundRect(x, y, width, height, 6 * scale);
  for (const [colour, thickness] of [
    ['#fff', 5],
    [MARK_COLOUR, 3],
  ] as const) {
    Object.assign(pen, { strokeStyle: colour, lineWidth: thickness * scale });
    pen.stroke();
  }
  pen.restore();
}

function drawLabels(pen: Pen, labels: Tag[]): void {
  const colourOf = (index: number) => LABEL_COLOURS[index % LABEL_COLOURS.length] ?? COVER_COLOUR;
  for (const [index, { box }] of labels.entries()) {
    pen.strokeStyle = colourOf(index);
    pen.strokeRect(
      Math.round(box.x) - 0.5,
      Math.round(box.y) - 0.5,
      Math.round(box.width) + 1,
      Math.round(box.height) + 1,
    );
  }
  pen.font = 'bold 11px sans-serif';
  pen.textBaseline = 'middle';
  const taken = labels.map(({ box }) => box);
  for (const [index, { ref, box }] of labels.entries()) {
    const tag = placeTag(pen, box, Math.ceil(pen.measureText(ref).width) + 4, taken);
    // Counted twice, since hiding a tag is worse than hiding a control.
    taken.push(tag, tag);
    pen.fillStyle = colourOf(index);
    pen.fillRect(tag.x, tag.y, tag.width, tag.height);
    pen.fillStyle = '#fff';
    pen.fillText(ref, tag.x + 2, tag.y + TAG_HEIGHT / 2 + 1);
  }
}

/** Against the box, wherever it hides the least of the controls and of other tags. */
function placeTag({ canvas }: Pen, box: Rect, width: number, taken: Rect[]): Rect {
  const [right, bottom] = [box.x + box.width, box.y + box.height];
  const corners = [
    [box.x, box.y - TAG_HEIGHT],
    [box.x - width, box.y],
    [right, box.y],
    [box.x, bottom],
    [right - width, box.y],
  ] as const;
  const clamp = (value: number, most: number) => Math.round(Math.max(0, Math.min(value, most)));
  const hidden = (tag: Rect) =>
    taken.reduce((sum, other) => {
      const shared = overlap(tag, other);
      return sum + (shared ? shared.width * shared.height : 0);
    }, 0);
  return corners
    .map(([x, y]) => ({
      x: clamp(x, canvas.width - width),
      y: clamp(y, canvas.height - TAG_HEIGHT),
      width,
      height: TAG_HEIGHT,
    }))
    .reduce((best, tag) => (hidden(tag) < hidden(best) - TAG_HEIGHT ? tag : best));
}

/** PNG keeps text sharp. A picture too busy for it loses quality first, and size last. */
export async function encodeWithinLimit(
  picture: Picture,
  scale: number,
): Promise<{ blob: Blob; scale: number; width: number; height: number }> {
  const canvas = draw(picture, scale);
  for (const options of [
    { type: 'image/png' },
    ...JPEG_QUALITIES.map((quality) => ({ type: 'image/jpeg', quality })),
  ]) {
    const blob = await canvas.convertToBlob(options);
    if (blob.size <= MOST_BYTES) return { blob, scale, width: canvas.width, height: canvas.height };
  }
  return encodeWithinLimit(picture, scale * 0.75);
}

/** As sharp as it was taken, in the format that the file's name asks for. */
export function encodeForFile(picture: Picture, path: string): Promise<Blob> {
  const type = /\.jpe?g$/i.test(path) ? 'image/jpeg' : /\.webp$/i.test(path) ? 'image/webp' : 'image/png';
  return draw(picture, picture.capture.bitmap.width / picture.capture.area.width).convertToBlob({ type });
}
