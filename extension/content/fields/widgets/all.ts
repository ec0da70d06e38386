import type { Wanted } from '#messages/fields';
import { PillionError } from '#shared/protocol/errors';
import { gridCell } from '../cells/edit';
import type { Widget } from '../widget';
import { splitBoxes } from './boxes';
import { choiceGroup } from './choices';
import { combobox } from './combobox';
import { dateField } from './date-field';
import { dateParts } from './date-parts';
import { dateRange } from './date-range';
import { blockEditor, codeEditor, partOfEditor, richEditor } from './editor';
import { inlineCalendar } from './inline-calendar';
import { multiSelect } from './multi-select';
import { nativeSelect } from './select';
import { slider } from './slider';
import { stepper } from './stepper';
import { strictInput, textBox } from './text';
import { toggle } from './toggle';
import { tree } from './tree';

/** Widgets made of several fields, which take the label of the whole. */
const GROUPS: Widget[] = [blockEditor, tree, dateRange, dateParts, inlineCalendar, splitBoxes, slider, choiceGroup];

/** The first that matches sets the field, so the more particular come first. */
const WIDGETS: Widget[] = [
  partOfEditor,
  gridCell,
  ...GROUPS,
  toggle,
  nativeSelect,
  stepper,
  strictInput,
  dateField,
  multiSelect,
  combobox,
  codeEditor,
  richEditor,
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
