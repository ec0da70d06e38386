import type { Click } from '#messages/act';
import { parseModifiers } from '#shared/input/keys';
import { guarded } from '../../guard/gate';
import { showTarget } from '../../person/presence';
import { drag } from '../drag';
import { aim, clickNode, hoverNode, PLAIN_CLICK } from '../pointer';
import { acting } from '../watch';
import { type Action, find, lastSet, partialNote } from './action';

export function clicking(how: Partial<Click>): Action {
  return async (page, step) => {
    const click = { ...PLAIN_CLICK, ...how, modifiers: parseModifiers(step.value ?? '') };
    const located = await find(page, step, 'click');
    const { node, label, partial, point } = located;
    lastSet.delete(page.tab);
    // Before the guard, so that the person is never asked about a button that cannot be pressed.
    const { submits, isNativeList } = await aim(page, node, 'check', point);
    showTarget(page, node, `Click ${label}`);
    await guarded(page, { kind: 'click', node, partial, button: click.button, count: click.count }, () =>
      acting(page, node, () => clickNode(page, node, click, point)),
    );
    if (isNativeList) return { note: `${label} has the focus; choose an option with set` };
    return { note: point ? `at ${label}` : partialNote(located), form: { near: node, insisted: submits } };
  };
}

export const hover: Action = async (page, step) => {
  const located = await find(page, step, 'click');
  showTarget(page, located.node, `Hover ${located.label}`);
  await acting(page, located.node, () => hoverNode(page, located.node, located.point));
  return { note: partialNote(located) };
};

export const dragging: Action = async (page, step) => {
  const source = await find(page, step, 'click');
  const destination = await find(page, { action: 'drag', target: step.to, timeout: step.timeout }, 'read', 'to');
  showTarget(page, source.node, `Drag ${source.label}`);
  await guarded(
    page,
    { kind: 'drag', node: source.node, to: destination.node, partial: source.partial || destination.partial },
    () => acting(page, source.node, () => drag(page, source, destination)),
  );
  return { note: partialNote(source) ?? partialNote(destination), dragged: source.node };
};
