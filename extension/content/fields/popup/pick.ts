// Chooses a row of an open list, and tells whether the field then shows it.
import { foldText } from '#shared/text/fold';
import { namesOption } from '#shared/values/options';
import { clickInPage } from '../../act/synthetic';
import { deepActiveElement } from '../../dom/tree';
import { clickUntil, confirmByEnter, enter, keyInPage, nextTask, soon } from '../events';
import type { Job, Written } from '../widget';
import { boxOf, displayed, shownValue, typedIn, valuePieces } from './display';
import type { OptionList } from './list';
import { isTicked, type Row } from './rows';
import { chosenOptions } from './ticks';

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
  const showsInside = () => inside().some((text) => names.includes(text));

  const state = () => [list.popup.isOpen(), row.element.isConnected, isTicked(row), ...inside()].join();
  const stateBefore = state();
  if (!(await clickUntil(job.driver, row.element, () => state() !== stateBefore))) await pickByKeys(job, list, row);
  // Some take the value only when their list has closed, and leaving before that would undo it.
  const staysOpen = !(await soon(job.driver, showsInside)) && list.popup.isOpen();
  if (staysOpen && wasTicked && !isTicked(row)) clickInPage(row.element);
  const keptOthers = staysOpen && chosenOptions(job.field, list.rows()).length > 1;
  await list.popup.close();

  const after = shownValue(job.field);
  const isInShort = namesOption(after, row) || (after !== before && standsFor(after, row, list.seen));
  return {
    keptOthers,
    judge() {
      const shown = [...inside(), ...beside()];
      if (shown.includes(foldText(value))) return 'same';
      return shown.some((text) => names.includes(text)) || (isInShort && shownValue(job.field) === after)
        ? 'reformatted'
        : 'lost';
    },
  };
}

/** A field may show its choice in short (`+56` for `Chile +56`), or with more around it (`Country: Chile`). */
function standsFor(shown: string, row: Row, labels: Iterable<string>): boolean {
  const [text, label] = [foldText(shown), foldText(row.label)];
  const fitsBetter = (other: string) => other === text || (other.length > label.length && text.includes(other));
  return text !== '' && (label.includes(text) || text.includes(label)) && ![...labels].map(foldText).some(fitsBetter);
}

/** For a list that heeds only the keyboard. */
async function pickByKeys({ field }: Job, list: OptionList, row: Row): Promise<void> {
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
    keyInPage(keyboard(), from < goal ? 'ArrowDown' : 'ArrowUp');
    await nextTask();
    if (active() === from) return;
  }
  if (goal >= 0 && active() === goal) confirmByEnter(keyboard());
}
