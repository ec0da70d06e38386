import type { Click } from '#messages/act';
import { parseModifiers } from '#shared/input/keys';
import { parseDropSide } from '#shared/input/steps';
import { homeOf } from '#shared/snapshot/marks';
import { showTarget } from '../../person/presence';
import type { Located } from '../../targets/locate';
import { aim } from '../input/aim';
import { pointing, withInput } from '../input/choose';
import { PLAIN_CLICK } from '../input/input';
import { acting } from '../watch';
import { type Action, find, focusOf, partialNote } from './action';

export function clicking(how: Partial<Click>): Action {
  return async (page, step) => {
    const click = { ...PLAIN_CLICK, ...how, modifiers: parseModifiers(step.value ?? '') };
    const located = await find(page, step, 'click');
    const { node, label, partial, point, isPlainText, hiddenTwin } = located;
    focusOf(page.tab).lastSet = undefined;
    // Before the guard, so that the person is never asked about a button that cannot be pressed.
    const { submits, isNativeList } = await aim(page, node, 'check', point);
    showTarget(page, node, 'Click');
    await withInput(page, { kind: 'click', node, partial, button: click.button, count: click.count }, (input) =>
      input.click(located, click),
    );
    if (isNativeList) return { note: `${label} has the focus; choose an option with set` };
    return {
      note: point ? `at ${label}` : partialNote(located),
      form: { near: node, insisted: submits },
      ifUnchanged: isPlainText
        ? `${label} is plain text, not a control${hiddenTwin ? `; ${hiddenTwin}` : ''}`
        : undefined,
    };
  };
}

export const hover: Action = async (page, step) => {
  const located = await find(page, step, 'click');
  showTarget(page, located.node, 'Hover');
  await acting(page, located.node, () => pointing(page).hover(located));
  return { note: partialNote(located) };
};

export const dragging: Action = async (page, step) => {
  const { to, values = [], value, timeout } = step;
  const source = await find(page, step, 'click');
  const stops: Located[] = [];
  for (const target of to === undefined ? values : [...values, to])
    stops.push(await find(page, { action: 'drag', target, timeout }, 'read', 'to'));
  const named = stops.pop() as Located;
  const side = value === undefined ? undefined : parseDropSide(value);
  const isInOneFrame = homeOf(source.node).frameId === homeOf(named.node).frameId;
  const drop = named.point
    ? named
    : await page.ask(named.node, 'dropSpot', { node: isInOneFrame ? source.node : undefined, to: named.node, side });
  if (!drop) return { note: `${source.label} is ${side} ${named.label} already` };

  showTarget(page, source.node, 'Drag');
  await withInput(
    page,
    { kind: 'drag', node: source.node, to: named.node, partial: source.partial || named.partial },
    (input) => input.drag(source, [...stops, drop]),
  );
  return { note: partialNote(source) ?? partialNote(named), dragged: source.node };
};
