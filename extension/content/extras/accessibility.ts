import type { NodeResult } from 'axe-core';
import type { Finding } from '#messages/extras';
import { quote } from '#shared/snapshot/notation';
import { isOwnUi } from '../dom/own-ui';
import { example } from './example';
import { loaded } from './libraries/loaded';

const MOST_EXAMPLES = 20;
/** What a whole page must have, and a frame need not. */
const PAGE_RULES = ['region', 'landmark-one-main', 'page-has-heading-one', 'bypass', 'document-title', 'html-has-lang'];

export async function checkAccessibility(): Promise<Finding[]> {
  if (!loaded.axe) throw new Error('The page was left before it could be checked');
  const skipped = ['frame-tested', ...(window === window.top ? [] : PAGE_RULES)];
  const { violations } = await loaded.axe.run(document, {
    iframes: false,
    preload: false,
    elementRef: true,
    selectors: false,
    resultTypes: ['violations'],
    rules: Object.fromEntries(skipped.map((rule) => [rule, { enabled: false }])),
  });
  return violations.flatMap(({ id, impact, help, nodes: all }) => {
    const nodes = all.filter(({ element }) => element && !isOwnUi(element));
    const examples = nodes.slice(0, MOST_EXAMPLES).flatMap(exampleOf);
    return nodes.length > 0 ? [{ text: `${impact} ${id}: ${help}`, count: nodes.length, examples }] : [];
  });
}

function exampleOf({ element, any }: NodeResult): string[] {
  if (!element || element === document.documentElement) return [];
  const colours: Record<string, string> | undefined = any.find(({ id }) => id === 'color-contrast')?.data;
  const contrast =
    colours &&
    `${colours.fgColor} on ${colours.bgColor} is ${colours.contrastRatio}, needs ${colours.expectedContrastRatio}`;
  return [example(element) + (contrast ? ` (${quote(contrast)})` : '')];
}
