// What an element is to a reader, whichever way the page says it.
import type { Sight } from '../dom/visibility';
import { builtIn } from '../dom/tree';
import { exactText, type Part, VERBATIM } from './parts';

const KIND_OF_ROLE = new Map([
  ['table', 'table'],
  ['grid', 'table'],
  ['treegrid', 'table'],
  ['row', 'tr'],
  ['cell', 'td'],
  ['gridcell', 'td'],
  ['rowheader', 'td'],
  ['columnheader', 'th'],
  ['caption', 'caption'],
  ['listitem', 'li'],
  ['separator', 'hr'],
  ['article', 'article'],
  ['main', 'main'],
  ['navigation', 'nav'],
  ['complementary', 'aside'],
  ['banner', 'header'],
  ['contentinfo', 'footer'],
  ['dialog', 'dialog'],
  ['alertdialog', 'dialog'],
]);
const URL_ATTRIBUTES = new Set(['href', 'src', 'action', 'cite']);
/** `value` is read from the field itself, and the last four are names that capture keeps for its own use. */
const UNREAD = /^(on.*|data-(?!testid$).*|srcdoc|srcset|d|points|value|node|exact|language|tex)$/;
const LONGEST_ATTRIBUTE = 2000;
/** An image with no description is worth a mention only if it is more than an icon. */
const PICTURE_PX = 100;

export function kindOf(element: Element): string {
  const tag = builtIn(element, 'localName');
  const role = element.getAttribute('role');
  if (role === 'heading') return `h${/^[1-6]$/.exec(element.getAttribute('aria-level') ?? '')?.[0] ?? 2}`;
  if (role === 'list' && tag !== 'ol') return 'ul';
  if (tag === 'table' && (role === 'presentation' || role === 'none')) return 'div';
  if (role === 'separator' && element.hasChildNodes()) return 'div';
  return KIND_OF_ROLE.get(role ?? '') ?? tag;
}

/** Several lines in a typewriter face, with their spacing kept, are code whatever their tag. */
export function isCodeBlock({ kind, block, children }: Part, sight: Sight): boolean {
  if (!block || (kind !== 'div' && kind !== 'code')) return false;
  const hasLines = children.some(
    (child) => typeof child !== 'string' && child.kind === VERBATIM && exactText(child).includes('\n'),
  );
  return hasLines && /monospace|courier/i.test(sight.style.fontFamily);
}

export function attributesOf(element: Element, clean: (text: string) => string): Record<string, string> {
  const attributes: Record<string, string> = {};
  for (const name of element.getAttributeNames()) {
    if (UNREAD.test(name) && !(name === 'value' && element.localName === 'li')) continue;
    const written = element.getAttribute(name) ?? '';
    const value = URL_ATTRIBUTES.has(name) ? addressOf(written, element) : written.slice(0, LONGEST_ATTRIBUTE);
    if (value !== undefined && /^[a-z][\w:-]*$/i.test(name))
      attributes[name] = clean(value).replace(/\s+/g, ' ').trim();
  }
  if (element instanceof HTMLImageElement) {
    const isWorthIt = attributes.alt || Math.min(element.width, element.height) >= PICTURE_PX;
    const source =
      isWorthIt &&
      (addressOf(element.getAttribute('data-src') ?? '', element) ??
        attributes.src ??
        addressOf(element.currentSrc, element));
    if (source) attributes.src = clean(source);
    else delete attributes.src;
  }
  // A label on a link that takes up no room is text that nobody sees.
  if (element.localName === 'a' && !element.hasChildNodes() && element.getBoundingClientRect().width < 2) return {};
  if (element.localName === 'math') {
    const tex = element.querySelector('annotation[encoding*=tex]')?.textContent ?? attributes.alttext;
    if (tex) attributes.tex = clean(tex).replace(/\s+/g, ' ').trim();
  }
  return attributes;
}

/** Absolute, but for a place in this page. Scripts and inline data are not addresses. */
function addressOf(written: string, element: Element): string | undefined {
  if (written.startsWith('#') && !/^#[!/]/.test(written)) return written;
  if (!written || !URL.canParse(written, element.baseURI)) return undefined;
  const { href, protocol } = new URL(written, element.baseURI);
  return ['javascript:', 'data:', 'blob:', 'vbscript:'].includes(protocol) ? undefined : href;
}

export function languageOf(pre: Element): string {
  const holders = [pre.querySelector('code'), pre, pre.parentElement, pre.parentElement?.parentElement];
  const hints = holders.flatMap((holder) => {
    const named = holder?.getAttribute('data-language') ?? holder?.getAttribute('data-lang');
    return named ? `language-${named}` : (holder?.getAttribute('class') ?? []);
  });
  return /(?:^| )(?:language-|lang-|highlight-(?:source-)?|brush: ?)([\w+#]{1,20})/.exec(hints.join(' '))?.[1] ?? '';
}
