// One value spread over several boxes: a one-time code, a card or phone number in parts.
import { PillionError } from '#shared/protocol/errors';
import { foldText } from '#shared/text/fold';
import { markSensitive, isSensitive } from '../../dom/sensitive';
import { deepActiveElement, matchesCss } from '../../dom/tree';
import { fieldsIn, isSettable, lineage } from '../elements';
import { commit, enter, nextTask, putText } from '../events';
import { heldIf, oneValue, TAKEN_AND_EMPTIED, type Widget } from '../widget';
import { hasFocus } from '../field-driver';

const LONGEST_PART = 6;
/** A box no wider than this many times its height has room for one character. */
const SQUARISH = 1.6;

export const splitBoxes: Widget = {
  matches(field, { value = '' }) {
    const [first, second] = boxesOf(field);
    // A code's label often belongs to its first box.
    return (
      first !== undefined &&
      second !== undefined &&
      (!isSettable(field) || (field === first && bare(value).length > roomIn(first)))
    );
  },
  read: (field) => contentOf(boxesOf(field)),
  async write(job) {
    const text = bare(oneValue(job.wanted));
    const boxes = () => boxesOf(job.field);
    if (boxes().some(isSensitive)) boxes().forEach(markSensitive);
    const parts = cut(text, boxes().map(roomIn));
    // A page that has its whole code may go on at once, and take the boxes away or empty them.
    let wasWhole = false;
    const holds = () => foldText(contentOf(boxes())) === foldText(text);
    const noteWhole = () => {
      wasWhole ||= holds();
    };

    const entering = (put: () => Promise<void>) => async () => {
      // An old code with one new digit would look complete, and be sent.
      await fill(
        boxes,
        parts.map(() => ''),
      );
      wasWhole = false;
      await put();
    };
    const byKeys = async () => {
      for (const [index, part] of parts.entries()) {
        const box = boxes()[index];
        if (box) enter(box);
        if (box && hasFocus(box)) await job.driver.keysTo(box).typeText(part);
      }
    };
    const since = Date.now();
    let isTaken = false;
    addEventListener('input', noteWhole, true);
    try {
      await job.driver.tryInTurn([entering(() => fill(boxes, parts)), entering(byKeys)], () => holds() || wasWhole);
      isTaken = !holds() && contentOf(boxes()) === '' && (await job.driver.hasEffect(since));
    } finally {
      removeEventListener('input', noteWhole, true);
    }
    const last = deepActiveElement();
    if (last && boxes().some((box) => box === last)) commit(last);
    const isEmptied = () => (wasWhole || isTaken) && contentOf(boxes()) === '';
    return {
      judge: () => heldIf(holds() || isEmptied()),
      note: !holds() && isEmptied() ? TAKEN_AND_EMPTIED : undefined,
    };
  },
};

const bare = (text: string) => text.replace(/[\s().-]/g, '');
const contentOf = (boxes: HTMLInputElement[]) => boxes.map(({ value }) => value.trim()).join('');

function roomIn(box: HTMLInputElement): number {
  const { width, height } = box.getBoundingClientRect();
  if (box.maxLength === 1 || box.size === 1) return 1;
  // A box for one character may allow more, so that a whole code can be pasted.
  if (
    width > 0 &&
    width <= height * SQUARISH &&
    (box.maxLength < 0 || box.maxLength > 3 || matchesCss(box, '[autocomplete=one-time-code]'))
  )
    return 1;
  return box.maxLength > 0 ? box.maxLength : Infinity;
}

function boxesOf(field: Element): HTMLInputElement[] {
  const isBox = (element: Element): element is HTMLInputElement =>
    element instanceof HTMLInputElement &&
    /^(text|tel|number|password)$/.test(element.type) &&
    // A segment of a date may be a speck under what is drawn for it.
    !matchesCss(element, '[role=spinbutton]') &&
    roomIn(element) <= LONGEST_PART;
  if (!field.isConnected || (isSettable(field) && !isBox(field))) return [];
  const fields = isSettable(field)
    ? (lineage(field, 4)
        .map((outer) => fieldsIn(outer))
        .findLast((found) => found.every(isBox)) ?? [])
    : fieldsIn(field);
  return fields.every(isBox) ? fields : [];
}

function cut(text: string, sizes: number[]): string[] {
  const room = sizes.reduce((sum, size) => sum + size, 0);
  if (text.length > room)
    throw new PillionError('rejected', `The boxes take ${room} characters, not ${text.length}. Nothing was changed.`);
  const characters = Array.from(text);
  return sizes.map((size) => characters.splice(0, size).join(''));
}

async function fill(boxes: () => HTMLInputElement[], parts: string[]): Promise<void> {
  const entries = [...parts.entries()];
  // Emptying goes backwards, since some widgets close a gap by moving the rest up.
  for (const [index, part] of parts.some(Boolean) ? entries : entries.reverse()) {
    const box = boxes()[index];
    if (!box || box.value === part) continue;
    putText(box, part);
    await nextTask();
  }
}
