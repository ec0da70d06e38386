// What each action does. Whatever can send something goes through `guarded`.
import type { Step } from '#shared/tools/acting';
import { viewOf } from '../../view/scoped';
import { goTo, parseDestination } from '../navigation';
import { type Action, find } from './action';
import { answering } from './answering';
import { editing } from './editing';
import { press, set, type } from './entering';
import { clicking, dragging, hover } from './pointing';
import { scroll } from './scrolling';
import { waiting } from './waiting';

export const ACTIONS: Record<Step['action'], Action> = {
  click: clicking({}),
  double_click: clicking({ count: 2 }),
  right_click: clicking({ button: 'right' }),
  hover,
  set,
  replace: editing('replace'),
  select: editing('select'),
  paste: editing('paste'),
  type,
  press,
  scroll,
  drag: dragging,
  wait: waiting(true),
  wait_gone: waiting(false),
  accept: answering(true),
  dismiss: answering(false),
  async navigate(page, { value = '' }) {
    await goTo(page, parseDestination(value, (await page.info()).url));
    return {};
  },
  async read(page, step, readTokens) {
    const { node } = await find(page, { target: 'css=body', ...step }, 'read');
    const [note, read] = await Promise.all([viewOf(page, node, readTokens), page.ask(node, 'plainText', { node })]);
    return { note, read };
  },
};
