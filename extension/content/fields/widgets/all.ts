import type { Wanted } from '#messages/fields';
import { PillionError } from '#shared/protocol/errors';
import type { Widget } from '../widget';
import { splitBoxes } from './boxes';
import { choiceGroup } from './choices';
import { combobox } from './combobox';
import { dateField } from './date-field';
import { dateParts } from './date-parts';
import { editor } from './editor';
import { inlineCalendar } from './inline-calendar';
import { multiSelect } from './multi-select';
import { nativeSelect } from './select';
import { slider } from './slider';
import { stepper } from './stepper';
import { strictInput, textBox } from './text';
import { toggle } from './toggle';

/** Widgets made of several fields, which take the label of the whole. */
const GROUPS: Widget[] = [dateParts, inlineCalendar, splitBoxes, slider, choiceGroup];

/** The first that matches sets the field, so the more particular come first. */
const WIDGETS: Widget[] = [
  ...GROUPS,
  toggle,
  nativeSelect,
  stepper,
  strictInput,
  dateField,
  multiSelect,
  combobox,
  editor,
  textBox,
];

export function isGroup(container: Element, wanted: Wanted): boolean {
  return GROUPS.some((widget) => widget.matches(container, wanted));
}

export function widgetFor(field: Element, wanted: Wanted): Widget {
  const widget = WIDGETS.find((candidate) => candidate.matches(field, wanted));
  if (widget) return widget;
  throw new PillionError(
    'bad_args',
    'That takes no value: it is a button or a link. Nothing was changed. Click it instead.',
  );
}
