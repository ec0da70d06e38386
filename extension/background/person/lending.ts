// An agent's tab is lent to the person while they use it and the agent does not. The browser's blocks on its requests,
// such as those of a read-only site, are lifted meanwhile.
import { findTool } from '#shared/tools/catalog';
import type { ClientTab } from '../clients/client';
import { ownedState } from '../clients/owner';
import type { Page } from '../clients/page';

/** A page may answer a step with a write for this long, which must still be blocked. */
const AFTERMATH_MS = 30_000;

interface Loan {
  isLent: boolean;
  /** When the agent last gave the page input, and when it last did that or loaded a page. */
  input: number;
  load: number;
  timer?: ReturnType<typeof setTimeout>;
}

const loanOf = ownedState((tab: ClientTab) => {
  const loan: Loan = { isLent: false, input: 0, load: 0 };
  tab.defer(() => clearTimeout(loan.timer));
  return loan;
});

let applyBlocks: () => Promise<void> = async () => {};

/** `apply` brings the browser's blocks in line with `isLent`. */
export function onLoansChanged(apply: () => Promise<void>): void {
  applyBlocks = apply;
}

export function isLent(tab: ClientTab): boolean {
  return loanOf(tab).isLent;
}

export function lendTab(tab: ClientTab): void {
  if (isLent(tab)) return;
  loanOf(tab).isLent = true;
  // A failure leaves the blocks in force.
  applyBlocks().catch(() => {});
}

/** Once the agent's last `deed` can have no more effect, unless the agent comes back first. */
export function lendTabSoon(tab: ClientTab, deed: 'input' | 'load'): void {
  const loan = loanOf(tab);
  clearTimeout(loan.timer);
  const wait = loan[deed] + AFTERMATH_MS - Date.now();
  if (wait > 0) loan.timer = setTimeout(() => lendTabSoon(tab, deed), wait);
  else lendTab(tab);
}

/** By the time this returns, the blocks are in force again. */
export async function reclaimTab(page: Page): Promise<void> {
  const loan = loanOf(page.tab);
  const { tool } = page.call;
  clearTimeout(loan.timer);
  if (tool !== 'tabs' && findTool(tool)?.effect !== 'reads') {
    const note = () => Object.assign(loan, { load: Date.now() }, tool !== 'navigate' && { input: Date.now() });
    note();
    page.defer(note);
  }
  if (!loan.isLent) return;
  loan.isLent = false;
  await applyBlocks();
}
