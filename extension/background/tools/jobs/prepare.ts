import { opensItsPage } from '#shared/jobs/template';
import { PillionError } from '#shared/protocol/errors';
import type { prepareRows } from '#shared/protocol/rows';
import type { Step } from '#shared/tools/acting';
import type { Page } from '../../clients/page';
import { locate } from '../../targets/locate';
import type { OperationHandler } from '../handler';
import { withPage } from '../with-page';
import { durableStep, isFleeting } from './durable';

const hasFleetingTarget = (step: Step) => [step.target, step.in, step.to].some(isFleeting);

/** A ref would be stale once the first row has loaded the next page. */
async function withoutRefs(page: Page, step: Step, index: number): Promise<Step> {
  if (!hasFleetingTarget(step)) return step;
  const locatorOf = async (target: string | undefined, within?: string) => {
    if (target === undefined || !(isFleeting(target) || isFleeting(within))) return undefined;
    const { node } = await locate(page, { target, in: within, purpose: step.action === 'set' ? 'set' : 'click' });
    return page.ask(node, 'locatorFor', { node });
  };
  const within = isFleeting(step.target) ? undefined : step.in;
  const [target, to] = [await locatorOf(step.target, within), await locatorOf(step.to)];
  const durable = durableStep(step, { target: target && { ...target, isSensitive: false }, to });
  if (!durable.isAmbiguous) return durable.step;
  throw new PillionError(
    'ambiguous',
    `step ${index + 1}: no name tells its target from others, so it could not be found again for each row. Give a label with in, or css=. Nothing was done.`,
  );
}

export const prepareRowsHandler: OperationHandler<typeof prepareRows> = async ({ steps, tab }, call) => {
  if (opensItsPage(steps) && !steps.some(hasFleetingTarget)) return { steps, tab };
  const target = steps.flatMap((step) => [step.target, step.in, step.to]);
  return withPage(call, { tab, target }, async (page) => {
    const durable: Step[] = [];
    for (const [index, step] of steps.entries()) durable.push(await withoutRefs(page, step, index));
    return { steps: durable, tab: page.tab.name, url: (await page.info()).url };
  });
};
