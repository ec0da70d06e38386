import type { Point } from '#messages/act';
import { dragPath, HOLD_MS } from '#shared/input/drag';
import { deepElementFromPoint, flatClosest } from '../dom/tree';
import type { Timers } from './driver';
import { firePointer, hoverInPage, mouseInit } from './synthetic';

const FRAME_MS = 16;

/** A drag made in the page: by HTML drag events if the source is draggable once pressed, else by pointer events. */
export async function dragInPage(source: Element, from: Point, stops: (() => Point)[], driver: Timers): Promise<void> {
  const held = { buttons: 1 };
  const under = (point: Point) => deepElementFromPoint(point.x, point.y) ?? document.documentElement;
  hoverInPage(source, from);
  firePointer(source, 'down', mouseInit(from, held));
  await driver.sleep(HOLD_MS);

  const dataTransfer = new DataTransfer();
  const fireDrag = (target: Element, type: string, point: Point) =>
    target.dispatchEvent(new DragEvent(type, { ...mouseInit(point, held), dataTransfer }));
  const draggable = flatClosest(source, (element) => element instanceof HTMLElement && element.draggable);
  const dragged = draggable && fireDrag(draggable, 'dragstart', from) ? draggable : undefined;
  let to = from;
  let over: Element | undefined;
  let isWelcome = false;
  function* path(): Generator<Point> {
    for (const [index, stop] of stops.entries()) yield* dragPath(to, (to = stop()), index === stops.length - 1);
  }
  for (const point of path()) {
    await driver.sleep(FRAME_MS);
    const target = under(point);
    if (dragged) {
      if (target !== over) fireDrag(target, 'dragenter', point);
      if (over && target !== over) fireDrag(over, 'dragleave', point);
      isWelcome = !fireDrag(target, 'dragover', point);
    } else {
      firePointer(target, 'move', mouseInit(point, { ...held, button: -1 }));
    }
    over = target;
  }
  if (!dragged) return void firePointer(under(to), 'up', mouseInit(to));
  if (over) fireDrag(over, isWelcome ? 'drop' : 'dragleave', to);
  fireDrag(dragged, 'dragend', to);
}
