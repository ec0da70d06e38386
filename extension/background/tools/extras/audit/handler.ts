import type { Finding } from '#messages/extras';
import { hasCode, messageOf } from '#shared/protocol/errors';
import { quote } from '#shared/snapshot/notation';
import { counted } from '#shared/text/counted';
import { estimateTokens } from '#shared/text/tokens';
import type { ArgsOf } from '#shared/tools/contract';
import type { audit } from '#shared/tools/extras';
import axeLibrary from '../../../../content/extras/libraries/axe?script&iife';
import vitalsLibrary from '../../../../content/extras/libraries/vitals?script&iife';
import { abortable } from '../../../browser/time';
import type { Page } from '../../../clients/page';
import type { Handler } from '../../handler';
import { withPage } from '../../with-page';
import { budgetOf, privateValues, withinBudget } from '../reply';
import { checkLinks } from './links';

type Check = NonNullable<ArgsOf<typeof audit>['checks']>[number];

interface Section {
  summary: string;
  findings: Finding[];
}

const IMPACTS = ['critical', 'serious', 'moderate', 'minor'];
const MOST_FRAMES = 10;
/** How many elements each finding shows, and then how many findings each check shows, as the budget gets tighter. */
const DETAIL = [[20], [10], [5], [3], [2], [1], [1, 20], [1, 10], [1, 5], [1, 2], [0, 2], [0, 0]];
/** Unless more tokens are asked for, a few elements are enough to show what is wrong. */
const DEFAULT_DETAIL = DETAIL.slice(3);

/** Vitals come first, since the other checks keep the page busy. */
const CHECKS: Record<Check, (page: Page) => Promise<Section>> = {
  async performance(page) {
    await load(page, 0, 'vitals', vitalsLibrary);
    return page.ask(0, 'measureVitals', {});
  },
  accessibility,
  async seo(page) {
    const findings = await page.ask(0, 'checkSeo', {});
    return { summary: counted(findings.length, 'problem'), findings };
  },
  links: async (page) => checkLinks(page, await privateValues(page)),
};

export const auditHandler: Handler<typeof audit> = ({ checks, maxTokens, tab }, call) =>
  withPage(call, { tab }, async (page) => {
    const sections = new Map<string, Section>();
    for (const [name, run] of Object.entries(CHECKS)) {
      if (checks?.length && !checks.includes(name as Check)) continue;
      const section = await run(page).catch((error: unknown) => {
        if (call.signal.aborted || !hasCode(error, 'timeout')) throw error;
        return { summary: `not checked: ${quote(messageOf(error))}`, findings: [] };
      });
      sections.set(name, section);
    }
    let text = '';
    for (const [examples = 0, findings = Infinity] of maxTokens ? DETAIL : DEFAULT_DETAIL) {
      text = [...sections].map(([name, section]) => render(name, section, examples, findings)).join('\n');
      if (estimateTokens(text) <= budgetOf(maxTokens)) break;
    }
    return withinBudget(text, maxTokens, 'raise maxTokens');
  });

function render(name: string, { summary, findings }: Section, mostExamples: number, mostFindings: number): string {
  const lines = findings.slice(0, mostFindings).map(({ text, count = 0, examples = [] }) => {
    const shown = examples.slice(0, mostExamples);
    return `* ${text}${count > 1 ? ` ×${count}` : ''}${shown.length > 0 ? `: ${shown.join(' ')}` : ''}`;
  });
  const more = findings.length - lines.length;
  return [`${name}: ${summary}`, ...lines, ...(more > 0 ? [`* ${more} more; raise maxTokens`] : [])].join('\n');
}

async function load(page: Page, frameId: number, library: 'axe' | 'vitals', file: string): Promise<void> {
  if (await page.ask(frameId, 'hasLibrary', { library })) return;
  const target = { tabId: page.tab.id, frameIds: [frameId] };
  await abortable(chrome.scripting.executeScript({ target, files: [file], injectImmediately: true }), page.call.signal);
}

async function accessibility(page: Page): Promise<Section> {
  const frames = await page.frames();
  const byRule = new Map<string, Required<Finding>>();
  let checked = 0;
  for (const { frameId } of frames.filter(({ blocked }) => !blocked).slice(0, MOST_FRAMES)) {
    try {
      await load(page, frameId, 'axe', axeLibrary);
      for (const { text, count = 0, examples = [] } of await page.ask(frameId, 'checkAccessibility', {})) {
        const known = byRule.get(text) ?? { count: 0, examples: [] };
        byRule.set(text, { text, count: known.count + count, examples: [...known.examples, ...examples] });
      }
      checked++;
    } catch (error) {
      if (frameId === 0 || page.call.signal.aborted) throw error;
    }
  }
  const rank = ({ text }: Finding) => IMPACTS.findIndex((impact) => text.startsWith(impact));
  const left = checked < frames.length ? `; ${counted(frames.length - checked, 'frame')} not checked` : '';
  return {
    summary: counted(byRule.size, 'problem') + left,
    findings: [...byRule.values()].sort((a, b) => rank(a) - rank(b)),
  };
}
