// One choice from a list that opens: an ARIA combobox, a select drawn by a library, a text box with suggestions.
import { hasCode, type PillionError } from '#shared/protocol/errors';
import { foldText } from '#shared/text/fold';
import { compareText } from '#shared/values/compare';
import { nearestLabels } from '#shared/values/options';

import { isTextBox } from '../../dom/field-kinds';
import { findAll, isSettable, isShowing, leavesOnClick, lineage, takesTyping } from '../elements';
import { commit, enter, putText, soon } from '../events';
import { listed, missingOption, readOnly } from '../failures';
import { clearButtonOf, countChipsInside } from '../popup/chips';
import { boxOf, displayed, shownValue, typedIn } from '../popup/display';
import { DEBOUNCE_MS, OptionList } from '../popup/list';
import { opensList } from '../popup/opens-list';
import { pick } from '../popup/pick';
import type { Row } from '../popup/rows';
import { heldIf, type Job, oneValue, type Widget, type Written } from '../widget';
import { selectAll } from './multi-select';
import { deepActiveElement, matchesCss } from '../../dom/tree';
import { cancelChoice } from '../popup/confirm';

/** How long a placeholder that has gone may take to be followed by its field. */
const EDITOR_MS = 1500;

export const combobox: Widget = {
  matches: opensList,
  read: (field) => shownValue(field).replaceAll('\n', ' '),
  async write(job) {
    const value = oneValue(job.wanted);
    if (countChipsInside(job.field) > 1) return selectAll(job, value ? [value] : []);
    return value ? choose(job, value) : clear(job);
  },
};

async function choose(job: Job, value: string): Promise<Written> {
  const before = { shown: shownValue(job.field), chips: countChipsInside(job.field), keys: hiddenValues(job.field) };
  const isShown = () => foldText(shownValue(job.field)) === foldText(value);
  if (isShown() && !typedIn(job.field)) return { judge: () => heldIf(isShown()) };

  const list = new OptionList(job);
  const take = async (row: Row) => {
    const written = await pick(job, list, row, value, before.shown);
    // One chip looks like a single select with a button to clear it, until a second appears beside it.
    const isMulti = written.keptOthers || (before.chips > 0 && countChipsInside(job.field) > 1);
    return isMulti ? selectAll(job, [value]) : written;
  };
  const editor = await editorInPlaceOf(job, list);
  if (editor) return job.setInner(editor);

  let failure: PillionError | undefined;
  const row = await list.find(value).catch((error: unknown) => {
    if (!hasCode(error, 'ambiguous', 'disabled', 'not_found')) throw error;
    failure = error;
  });
  if (row && !isLink(row, job.field)) return take(row);

  // What is typed into a cascade or a tree only searches it.
  const kept =
    takesTyping(job.field) &&
    !list.hasBranches &&
    (await keepAsTyped(job, list, value, before.keys, failure !== undefined));
  if (kept) return kept;
  const offer = !failure && (await list.findOffer(value));
  if (offer && !isLink(offer, job.field)) return take(offer);

  await restore(job, list, before.shown);
  if (isTextBox(job.field) && job.field.readOnly && list.seen.size === 0) throw readOnly();
  throw failure ?? missingOption(value, list.seen);
}

/** A title or a placeholder may turn into a field when it is clicked. */
async function editorInPlaceOf({ field, driver }: Job, list: OptionList): Promise<Element | undefined> {
  if (isSettable(field)) return undefined;
  const isGone = () => !field.isConnected || !isShowing(field);
  const focusedEditor = () => {
    const focused = deepActiveElement();
    return isGone() && focused && takesTyping(focused) && list.popup.hasBrought(focused) ? focused : undefined;
  };
  await list.popup.open(() => isGone() || list.isReady());
  if (!isGone()) return undefined;
  await soon(driver, () => focusedEditor() !== undefined || list.isReady(), EDITOR_MS);
  if (focusedEditor()) await driver.settle();
  // A dialog that closes meanwhile may take the focus back.
  const brought = list.isReady() ? [] : list.popup.textFieldsBrought();
  return focusedEditor() ?? (brought.length === 1 ? brought[0] : undefined);
}

/** A suggestion under a text box may lead to another page. */
function isLink({ element }: Row, field: Element): boolean {
  return (
    takesTyping(field) && [element, ...findAll(element, 'a')].some((part) => part.closest('a') && leavesOnClick(part))
  );
}

/** A hidden input beside the text box holds the key of the chosen option, and free text gives it none. */
function hiddenValues(field: Element): string[] {
  if (matchesCss(field, '[aria-autocomplete=none]')) return [];
  const own = lineage(field, 3).findLast((outer) => boxOf(field).contains(outer)) ?? field;
  const hidden = findAll(own, 'input[type=hidden]') as HTMLInputElement[];
  return hidden.filter(({ form }) => form === field.closest('form')).map(({ value }) => value);
}

/** Text that is still there after the field was left is text that the field takes. */
async function keepAsTyped(
  job: Job,
  list: OptionList,
  value: string,
  keysBefore: string[],
  hasSuggestions: boolean,
): Promise<Written | undefined> {
  await list.type(job.field, value, () => !hasSuggestions || list.rows().length > 0, DEBOUNCE_MS);
  const suggestions = nearestLabels(
    value,
    list
      .rows()
      .filter(({ element }) => element.role || hasSuggestions)
      .map(({ label }) => label),
  );
  if (job.field.getAttribute('aria-activedescendant') && list.popup.isOpen()) list.popup.escape();
  commit(job.field);
  await list.popup.close();

  const judge = () => compareText(value, typedIn(job.field));
  if (await soon(job.driver, () => judge() === 'lost', 250)) return undefined;
  const keys = hiddenValues(job.field);
  if (keys.length > 0 && list.seen.size > 0 && keys.every((key, index) => !key || key === keysBefore[index]))
    return undefined;
  return {
    judge,
    note: suggestions.length > 0 ? `kept as typed; the page suggests ${listed(suggestions)}` : undefined,
  };
}

/** Searching can cost a field its old choice. */
async function restore(job: Job, list: OptionList, before: string): Promise<void> {
  if (!(await cancelChoice(job, list.popup)) && list.popup.isOpen() && job.field.ariaExpanded === 'true')
    list.popup.escape();
  await list.popup.close();
  if (await soon(job.driver, () => shownValue(job.field) === before)) return;
  const row = before ? await list.find(before).catch(() => undefined) : undefined;
  if (row) job.driver.clickInPage(row.element);
  else if (takesTyping(job.field)) putText(job.field, displayed(job.field).length > 0 ? '' : before);
  await soon(job.driver, () => shownValue(job.field) === before);
  await list.popup.close();
}

async function clear(job: Job): Promise<Written> {
  const before = shownValue(job.field);
  const isCleared = () => before === '' || (shownValue(job.field) !== before && typedIn(job.field) === '');
  const list = new OptionList(job);
  const ways = [
    () => {
      const button = clearButtonOf(job.field);
      return button !== undefined && job.driver.clickInPage(button);
    },
    () => takesTyping(job.field) && putText(job.field, ''),
    () => {
      enter(job.field);
      job.driver.keyInPage(job.field, 'Backspace');
    },
  ];
  if (!isCleared()) await job.driver.tryInTurn(ways, () => soon(job.driver, isCleared, 100));
  await list.popup.close();
  return { judge: () => heldIf(isCleared()) };
}
