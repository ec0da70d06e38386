// What each action needs, checked for a whole batch before any of it runs.
import { messageOf, PillionError } from '../protocol/errors';
import { parseTarget } from '../targets/parse';
import type { Step } from '../tools/acting';
import { parseChord, parseModifiers, splitChords, usesClipboard } from './keys';

const DIRECTIONS = ['up', 'down', 'left', 'right', 'top', 'bottom'] as const;

type Argument = Exclude<keyof Step, 'action'>;

const POINTING: Argument[] = ['target', 'in', 'value'];

/** `needs` lists choices, of which each must have one argument given. Any action may have `timeout` and `allowSubmit`. */
const SHAPES: Record<Step['action'], { takes: Argument[]; needs: Argument[][] }> = {
  click: { takes: POINTING, needs: [['target']] },
  double_click: { takes: POINTING, needs: [['target']] },
  right_click: { takes: POINTING, needs: [['target']] },
  hover: { takes: ['target', 'in'], needs: [['target']] },
  set: {
    takes: [...POINTING, 'markdown', 'values', 'files'],
    needs: [['target'], ['value', 'values', 'files', 'markdown']],
  },
  replace: { takes: [...POINTING, 'find'], needs: [['find'], ['value']] },
  select: { takes: ['target', 'in', 'find'], needs: [['find']] },
  paste: { takes: POINTING, needs: [['value']] },
  type: { takes: POINTING, needs: [['value']] },
  press: { takes: POINTING, needs: [['value']] },
  scroll: { takes: POINTING, needs: [['target', 'value']] },
  drag: { takes: [...POINTING, 'values', 'to'], needs: [['target'], ['to', 'values']] },
  wait: { takes: POINTING, needs: [['target', 'value', 'timeout']] },
  wait_gone: { takes: POINTING, needs: [['target', 'value']] },
  accept: { takes: ['value'], needs: [] },
  dismiss: { takes: [], needs: [] },
  navigate: { takes: ['value'], needs: [['value']] },
  read: { takes: ['target', 'in'], needs: [] },
};

export function parseDirection(value: string): (typeof DIRECTIONS)[number] {
  const direction = DIRECTIONS.find((each) => each === value.trim().toLowerCase());
  if (!direction) throw new PillionError('bad_args', `A scroll's value is one of ${DIRECTIONS.join(', ')}.`);
  return direction;
}

export function parseDropSide(value: string): 'before' | 'after' {
  const side = value.trim().toLowerCase();
  if (side === 'before' || side === 'after') return side;
  throw new PillionError('bad_args', "A drag's value is before or after. Points to pass through go in values.");
}

/** Some clients fill in every argument, with blanks for those that are not meant. */
function withoutBlanks(step: Step): Step {
  const { action, value, markdown, values, files } = step;
  const keepsBlank = (key: string) =>
    action === 'set'
      ? (key === 'value' && !markdown && !values?.length && !files?.length) ||
        (key === 'markdown' && value === undefined && !values && !files) ||
        (key === 'values' && value === undefined && !markdown && !files?.length) ||
        (key === 'files' && value === undefined && !markdown && !values)
      : key === 'value' && (action === 'accept' || action === 'replace');
  const isBlank = (given: unknown) => given === '' || (Array.isArray(given) && given.length === 0);
  return Object.fromEntries(
    Object.entries(step).filter(([key, given]) => given !== undefined && (!isBlank(given) || keepsBlank(key))),
  ) as Step;
}

function checkStep(step: Step): void {
  const { action, target, to, value, markdown, values, files } = step;
  const { takes, needs } = SHAPES[action];
  const missing = needs.find((choice) => choice.every((key) => step[key] === undefined));
  if (missing) throw new PillionError('bad_args', `${action} needs ${missing.join(' or ')}.`);
  const extra = Object.keys(step).find((key) => !['action', 'timeout', 'allowSubmit', ...takes].includes(key));
  if (extra)
    throw new PillionError(
      'bad_args',
      `${action} takes no ${extra}${takes.length > 0 ? `, only ${takes.join(', ')}` : ''}.`,
    );
  if (action === 'set' && [value, markdown, values, files].filter((given) => given !== undefined).length > 1)
    throw new PillionError('bad_args', 'Give only one of value, markdown, values and files.');
  if (step.in !== undefined && target === undefined) throw new PillionError('bad_args', 'in needs a target.');
  for (const written of [target, step.in, to, ...(action === 'drag' ? (values ?? []) : [])])
    if (written !== undefined) parseTarget(written);
  if (value === undefined) return;
  if (action.endsWith('click')) parseModifiers(value);
  if (action === 'drag') parseDropSide(value);
  if (action === 'scroll') parseDirection(value);
  if (action === 'press' && splitChords(value).map(parseChord).some(usesClipboard)) {
    throw new PillionError(
      'not_allowed',
      "The clipboard is the person's own, and no flag opens it. Use read to get text, and set or type to enter it.",
    );
  }
}

/** `nameOf` says how the agent would call the step at an index. */
export function checkSteps(steps: Step[], nameOf: (index: number) => string): Step[] {
  return steps.map(withoutBlanks).map((step, index) => {
    try {
      checkStep(step);
      return step;
    } catch (error) {
      throw new PillionError(
        error instanceof PillionError ? error.code : 'bad_args',
        `${nameOf(index)}: ${messageOf(error)} Nothing was done.`,
      );
    }
  });
}
