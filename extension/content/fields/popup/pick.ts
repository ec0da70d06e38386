// Chooses a row of an open list, and tells whether the field then shows it.
import { foldText } from '#shared/text/fold';
import { namesOption, pathOf } from '#shared/values/options';
import { deepActiveElement, matchesCss } from '../../dom/tree';
import { clickForReal, confirmByEnter, enter, nextTask, soon } from '../events';
import { descendants, takesTyping } from '../elements';
import { listed } from '../failures';
import { piecesOf } from '../pieces';
import { heldIf, type Job, type Written } from '../widget';
import { boxOf, displayed, shownValue, typedIn, valuePieces } from './display';
import type { OptionList } from './list';
import { isTicked, type Row } from './rows';
import { chosenOptions } from './ticks';
import { confirmChoice, needsConfirming } from './confirm';

const MOST_ARROWS = 300;

/** `before` is what the field showed at first. `keptOthers` says that the list turned out to allow several. */
export async function pick(
  job: Job,
  list: OptionList,
  row: Row,
  value: string,
  before: string,
): Promise<Written & { keptOthers: boolean }> {
  const names = [value, row.label, ...row.label.split('\n')].map(foldText);
  const isItsPath = (text: string) =>
    pathOf(text.replaceAll(/\s*\/\s*/g, ' / ')).join() === pathOf(foldText(value)).join();
  const wasTicked = isTicked(row);
  // Some pickers keep their caption, and draw the choice next to it.
  const around = () => valuePieces(boxOf(job.field), job.field).map(({ text }) => text);
  const aroundBefore = wasTicked ? [] : around();
  const inside = () => [shownValue(job.field), typedIn(job.field), ...displayed(job.field)].map(foldText);
  const beside = () =>
    list.popup.isOpen()
      ? []
      : around()
          .filter((text) => !aroundBefore.includes(text))
          .map(foldText);
  const showsInside = () => inside().some((text) => names.includes(text) || isItsPath(text));

  const state = () => [list.popup.isOpen(), row.element.isConnected, isTicked(row), ...inside()].join();
  const stateBefore = state();
  const { driver } = job;
  const surface = surfaceOf(row);
  const ways = [
    () => driver.clickInPage(surface),
    () => surface.isConnected && clickForReal(driver, surface),
    () => pickByKeys(job, list, row),
  ];
  const asksFirst = needsConfirming(job, list.popup);
  // A click on an item that is ticked already would change nothing, or take the tick away.
  const isKept = wasTicked && row.element.ariaChecked === 'true' && (asksFirst || isCaption(before, list));
  const hasActed = isKept || (await driver.tryInTurn(ways, () => soon(driver, () => state() !== stateBefore)));
  const isMultiple = asksFirst && chosenOptions(job.field, list.rows()).length > 1;
  if (!isMultiple) await confirmChoice(job, list.popup);
  // Some take the value only when their list has closed, and leaving before that would undo it.
  const isMenu = matchesCss(row.element, '[role^=menuitem]') && !takesTyping(job.field);
  const staysOpen = !(await soon(driver, showsInside, isMenu ? 100 : undefined)) && list.popup.isOpen();
  if (staysOpen && wasTicked && !isTicked(row)) job.driver.clickInPage(row.element);
  const keptOthers = staysOpen && chosenOptions(job.field, list.rows()).length > 1;
  const tickedAtEnd = row.element.isConnected && row.element.ariaChecked === 'true';
  if (!isMultiple) await list.popup.close();

  const after = shownValue(job.field);
  if (
    hasActed &&
    after === before &&
    !showsInside() &&
    !keptOthers &&
    isCaption(before, list) &&
    !beside().some((text) => names.includes(text))
  ) {
    const written = await readFromMenu(job, list, row, value, tickedAtEnd);
    if (written) return { ...written, keptOthers };
  }
  const isInShort = namesOption(after, row) || (after !== before && standsFor(after, row, list.seen));
  return {
    keptOthers,
    judge() {
      const shown = [...inside(), ...beside()];
      if (shown.includes(foldText(value))) return 'same';
      return shown.some((text) => names.includes(text) || isItsPath(text)) ||
        (isInShort && shownValue(job.field) === after)
        ? 'reformatted'
        : 'lost';
    },
  };
}

/** The middle of an open branch lies among its children, and a tree may heed only a click on the text or the box. */
export function surfaceOf({ element }: Row): Element {
  if (!matchesCss(element, '[role=treeitem]')) return element;
  const own = descendants(element, (part) => matchesCss(part, '[role=group], [role=treeitem]'));
  const box = own.findLast((part) => matchesCss(part, 'input[type=checkbox], [role=checkbox]'));
  return box ?? piecesOf(element)[0]?.element ?? element;
}

/** A button that shows none of its options shows its own name. */
function isCaption(shown: string, list: OptionList): boolean {
  return ![...list.seen].some((label) => namesOption(shown, { label }));
}

/** A menu whose button keeps its label has its value in its ticks. One with no ticks holds commands. */
async function readFromMenu(
  job: Job,
  list: OptionList,
  row: Row,
  value: string,
  isTickedNow: boolean,
): Promise<Written | undefined> {
  if (takesTyping(job.field) || matchesCss(job.field, '[role=combobox], input')) return undefined;
  const chose = `chose ${listed([row.label])}`;
  if (matchesCss(row.element, '[role=menuitem]:not([aria-checked])'))
    return { judge: () => 'same', note: `${chose}; the menu keeps no value to read back` };
  let isChosen = isTickedNow;
  if (!isChosen) {
    // A menu that is taken out of the page when it closes is opened again to be read.
    await job.driver.settle();
    const again = await list.find(value).catch(() => undefined);
    isChosen = !!again && isTicked(again);
    await list.popup.close();
  }
  return { judge: () => heldIf(isChosen), note: chose };
}

/** A field may show its choice in short (`+56` for `Chile +56`), or with more around it (`Country: Chile`). */
function standsFor(shown: string, row: Row, labels: Iterable<string>): boolean {
  const [text, label] = [foldText(shown), foldText(row.label)];
  const fitsBetter = (other: string) => other === text || (other.length > label.length && text.includes(other));
  return text !== '' && (label.includes(text) || text.includes(label)) && ![...labels].map(foldText).some(fitsBetter);
}

/** For a list that heeds only the keyboard. */
async function pickByKeys(job: Job, list: OptionList, row: Row): Promise<void> {
  const { field } = job;
  const keyboard = () => deepActiveElement() ?? field;
  const active = () =>
    list
      .rows()
      .findIndex(
        ({ element }) => element === keyboard() || element.id === keyboard().getAttribute('aria-activedescendant'),
      );
  const goal = list.rows().findIndex(({ element }) => element === row.element);
  if (keyboard() === document.body) enter(field);
  for (let count = 0; count < MOST_ARROWS && active() !== goal; count++) {
    const from = active();
    job.driver.keyInPage(keyboard(), from < goal ? 'ArrowDown' : 'ArrowUp');
    await nextTask();
    if (active() === from) return;
  }
  if (goal >= 0 && active() === goal) confirmByEnter(job.driver, keyboard());
}
