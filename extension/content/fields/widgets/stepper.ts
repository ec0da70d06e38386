// A number that cannot be typed, between buttons for less and more.
import { PillionError } from '#shared/protocol/errors';
import { parseNumber } from '#shared/values/native';
import { isDisabled } from '../../dom/roles';
import { matchesCss } from '../../dom/tree';
import { BUTTON, findAll, hintsOf, leavesOnClick } from '../elements';
import { clickUntil } from '../events';
import { boxOf } from '../popup/display';
import { heldIf, oneValue, type Widget } from '../widget';

const LESS = /decre|minus|fewer|less|^[-−–]$/i;
const MORE = /incre|plus|more|^\+$/i;
const MOST_CLICKS = 200;

export const stepper: Widget<HTMLInputElement> = {
  matches: (field) => matchesCss(field, 'input[readonly]') && [LESS, MORE].every((words) => buttonFor(field, words)),
  read: (field) => field.value,
  async write(job) {
    const goal = parseNumber(oneValue(job.wanted));
    if (goal === undefined) throw new PillionError('bad_args', 'This field takes a number. Nothing was changed.');
    const left = () => goal - (parseNumber(job.field.value) ?? 0);
    const direction = Math.sign(left());
    for (let count = 0; count < MOST_CLICKS && left() * direction > 0; count++) {
      const button = buttonFor(job.field, direction > 0 ? MORE : LESS);
      const before = left();
      if (!button || isDisabled(button) || !(await clickUntil(job.driver, button, () => left() !== before))) break;
    }
    return { judge: () => heldIf(left() === 0) };
  },
};

function buttonFor(field: Element, words: RegExp): Element | undefined {
  const isMeant = (button: Element) => words.test(hintsOf(button)) || words.test(button.textContent.trim());
  return findAll(boxOf(field), BUTTON).find((button) => isMeant(button) && !leavesOnClick(button));
}
