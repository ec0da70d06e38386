// Some lists and calendars keep a choice to themselves until a button confirms it.
import { matchesCss } from '../../dom/tree';
import { BUTTON, findAll, isShowing, leavesOnClick, lineage } from '../elements';
import { soon } from '../events';
import type { Job } from '../widget';
import type { Popup } from './popup';

const CONFIRMS =
  /^(ok(ay)?|apply|done|confirm|select|set|choose|übernehmen|bestätigen|fertig|valider|appliquer|aceptar|aplicar|confirmar|conferma|toepassen|zastosuj|tamam|применить|готово|确 ?定|確 ?定|确认|完了|決定|확인)( \(\d+\))?$/i;
const CANCELS =
  /^(cancel|close|abbrechen|annuler|cancelar|annulla|annuleren|anuluj|iptal|отмена|取 ?消|キャンセル|취소)$/i;
/** How far up from a list the buttons under it may be. */
const REACH = 4;

function buttonIn({ field }: Job, popup: Popup, words: RegExp): Element | undefined {
  const outers = popup.panels.flatMap((panel) => lineage(panel, REACH)).filter((outer) => !outer.contains(field));
  return outers
    .flatMap((outer) => findAll(outer, BUTTON))
    .filter((button) => !matchesCss(button, '[role=radio], [role=checkbox], [role=option], :disabled'))
    .filter((button) => popup.hasBrought(button) && isShowing(button) && !leavesOnClick(button))
    .find((button) => words.test(button.textContent.trim()));
}

export function needsConfirming(job: Job, popup: Popup): boolean {
  return popup.isOpen() && buttonIn(job, popup, CONFIRMS) !== undefined;
}

async function closeBy(job: Job, popup: Popup, words: RegExp): Promise<boolean> {
  const button = popup.isOpen() && buttonIn(job, popup, words);
  if (!button) return false;
  job.driver.clickInPage(button);
  await soon(job.driver, () => !popup.isOpen(), 1000);
  return true;
}

/** Each tells whether the popup had such a button. */
export const confirmChoice = (job: Job, popup: Popup) => closeBy(job, popup, CONFIRMS);
export const cancelChoice = (job: Job, popup: Popup) => closeBy(job, popup, CANCELS);
