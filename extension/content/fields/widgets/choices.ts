// Options that are all in view: radio buttons, checkboxes, a row of toggle buttons, a list box.
import { parseBoolean } from '#shared/values/booleans';
import { namesOption } from '#shared/values/options';
import { nameOf } from '../../dom/names';
import { isDisabled } from '../../dom/roles';
import { matchesCss } from '../../dom/tree';
import { isTextBox } from '../../dom/field-kinds';
import { BUTTON, CHECKABLE, fieldsIn, findAll, isSettable, isRendered, lineage, mayBeWidget } from '../elements';
import { theOption } from '../failures';
import { textOf } from '../pieces';
import { allValues, heldIf, oneValue, type Widget } from '../widget';
import { isRadio, stateOf, turn } from './toggle';

export const choiceGroup: Widget = {
  matches(field, { value, values }) {
    const members = membersOf(field);
    const isYesOrNo = !values && parseBoolean(value ?? '') !== undefined;
    if (members.includes(field)) {
      const isNamed = choicesOf(field).some((choice) => namesOption(value ?? '', choice));
      // To one member, true or false is its own state, and yes or no may be the label of a radio button beside it.
      if (isYesOrNo) return isRadio(field) && isNamed && !/^(true|false|on|off)$/i.test(value ?? '');
      return members.length > 1 || isNamed || values !== undefined;
    }
    if (members.some((member) => matchesCss(member, `${CHECKABLE}, [role=option]`)))
      return members.length > (isYesOrNo ? 1 : 0);
    // Plain buttons are a choice only if one is marked as chosen, or is the one asked for.
    return choicesOf(field).some((choice) => stateOf(choice.element) === true || namesOption(value ?? '', choice));
  },
  read: (field) => chosenIn(field).join(', '),
  async write(job) {
    const isSingle =
      membersOf(job.field).every(isRadio) || matchesCss(job.field, '[role=listbox]:not([aria-multiselectable=true])');
    const labels = isSingle ? [oneValue(job.wanted)] : allValues(job.wanted);
    const picked = labels.map((label) => theOption(label, choicesOf(job.field)));
    const isPicked = (index: number) => picked.some((choice) => choice.index === index);

    const others = isSingle ? [] : choicesOf(job.field).filter(({ index }) => !isPicked(index));
    // Turning one on may turn the others off, and a group may refuse to be left empty.
    for (const { index, element, disabled } of [...picked, ...others]) {
      const current = () => (element.isConnected ? element : (membersOf(job.field)[index] ?? element));
      if (!disabled) await turn(current, isPicked(index), job.driver);
    }
    const isRight = (member: Element, index: number) =>
      (stateOf(member) === true) === isPicked(index) || (!isPicked(index) && isDisabled(member));
    return { judge: () => heldIf(membersOf(job.field).every(isRight)) };
  },
};

function chosenIn(field: Element): string[] {
  return choicesOf(field)
    .filter(({ element }) => stateOf(element) === true)
    .map(({ label }) => label);
}

function choicesOf(field: Element) {
  return membersOf(field).map((element, index) => {
    const label = element instanceof HTMLInputElement ? element.labels?.[0] : element;
    const value = element.getAttribute('value') ?? element.getAttribute('data-value');
    const [text, name] = [label ? textOf(label) : '', nameOf(element)];
    return {
      element,
      index,
      // A star or a swatch has only its name.
      label: /[\p{L}\p{N}]/u.test(text) ? text : name,
      aliases: [...(value ? [value] : []), name],
      disabled: isDisabled(element),
    };
  });
}

function membersOf(field: Element): Element[] {
  if (matchesCss(field, CHECKABLE)) return peersOf(field);
  if (matchesCss(field, '[role=listbox]')) {
    // Some selects call their closed box a list box.
    return matchesCss(field, '[aria-haspopup], [aria-expanded=false]')
      ? []
      : findAll(field, '[role=option]').filter(isRendered);
  }
  if (isSettable(field)) return [];
  const fields = fieldsIn(field);
  if (fields.length === 0) return plainButtonsIn(field);
  const members = fields.filter((member) => matchesCss(member, CHECKABLE));
  // A group may have a text box for "Other", but an editor with a toolbar is no group.
  const others = fields.filter((member) => !members.includes(member));
  const isPure =
    others.length === 0 ||
    (others.every(isTextBox) &&
      others.length < members.length &&
      !members.some((member) => matchesCss(member, BUTTON)));
  const names = new Set(members.filter(isRadio).map((member) => member.getAttribute('name')));
  return isPure && names.size <= 1 ? members : [];
}

/** Tabs, sizes, swatches: siblings of one kind, with nothing but a class to tell which is chosen. */
function plainButtonsIn(group: Element): Element[] {
  const buttons = [...group.children].filter(mayBeWidget);
  const isRow = buttons.length > 1 && buttons.every(({ localName }) => localName === buttons[0]?.localName);
  return isRow && !mayBeWidget(group) ? buttons : [];
}

function peersOf(member: Element): Element[] {
  if (member instanceof HTMLInputElement && member.name) {
    const root = member.getRootNode() as ParentNode;
    const named = [
      ...root.querySelectorAll<HTMLInputElement>(`input[type=${member.type}][name="${CSS.escape(member.name)}"]`),
    ];
    return named.filter(({ form }) => form === member.form);
  }
  const group = isRadio(member) && lineage(member).find((outer) => matchesCss(outer, '[role=radiogroup], fieldset'));
  return group ? fieldsIn(group).filter(isRadio) : [member];
}
