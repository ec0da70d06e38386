// Words that CSS adds to prose, such as a "Sold out" badge. Asking every element for its pseudo-elements would
// double the time of a capture, so the style sheets are asked which elements may have any.
import { concealsText } from './concealment';
import { generatedText } from './generated';
import { perPass } from './pass';

const PSEUDO = /::(?:before|after)/g;
/** One letter is usually an icon font's picture. */
const WORDS = /\p{L}.*\p{L}|[\p{Lo}\p{Sc}%\d]/u;
const ICON_FONT = /icon|material symbols|awesome|glyph/i;

/** A sheet is read again only when its number of rules has changed. */
const known = new WeakMap<CSSStyleSheet, { length: number; selectors: string[] }>();

function selectorsOf(sheet: CSSStyleSheet): string[] {
  let rules: CSSRuleList;
  try {
    rules = sheet.cssRules;
  } catch {
    // It comes from another origin.
    return [];
  }
  const earlier = known.get(sheet);
  if (earlier?.length === rules.length) return earlier.selectors;
  const selectors = selectorsIn(rules);
  known.set(sheet, { length: rules.length, selectors });
  return selectors;
}

function selectorsIn(rules: CSSRuleList): string[] {
  const selectors: string[] = [];
  for (const rule of rules) {
    if (rule instanceof CSSStyleRule) {
      const selector = rule.selectorText;
      const content = selector.includes('::') ? rule.style.content : '';
      if (/(?:attr|var)\(/.test(content) || (content.startsWith('"') && WORDS.test(content)))
        selectors.push(selector.replace(PSEUDO, ''));
    } else if (rule instanceof CSSGroupingRule) selectors.push(...selectorsIn(rule.cssRules));
  }
  return selectors;
}

const candidates = perPass((page: Document) => {
  const selectors = [...page.styleSheets, ...page.adoptedStyleSheets].flatMap(selectorsOf);
  // `:is` passes over a selector that has lost its subject.
  return new Set(selectors.length > 0 ? page.querySelectorAll(`:is(${selectors.join()})`) : []);
});

function proseOf(element: Element, pseudo: string): string {
  const style = getComputedStyle(element, pseudo);
  // The value of a counter cannot be read, and the words around it mislead without it.
  if (/counters?\(/.test(style.content)) return '';
  const text = generatedText(style);
  if (!WORDS.test(text) || ICON_FONT.test(style.fontFamily) || concealsText(style)) return '';
  const isPutAway = style.opacity === '0' || style.transform.startsWith('matrix(0, 0') || style.clip !== 'auto';
  return isPutAway ? '' : text;
}

/** To be called within a pass. */
export function generatedProse(element: Element): { before: string; after: string } | undefined {
  if (!candidates(document).has(element)) return undefined;
  return { before: proseOf(element, '::before'), after: proseOf(element, '::after') };
}
