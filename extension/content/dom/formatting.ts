// Formatting is not shown in a view, but a change of formatting alone is a change. So it is recorded for diffs.
import { tidy } from './text';

const EMPHASES = new Map(
  Object.entries({ b: 'bold', strong: 'bold', i: 'italic', em: 'italic', u: 'underlined', mark: 'highlighted' }),
);
const IN_EDITORS = new Map(
  Object.entries({
    s: 'struck out',
    del: 'struck out',
    strike: 'struck out',
    code: 'code',
    pre: 'code block',
    sub: 'subscript',
    sup: 'superscript',
    blockquote: 'quotation',
    ul: 'bulleted list',
    ol: 'numbered list',
    ...Object.fromEntries([1, 2, 3, 4, 5, 6].map((level) => [`h${level}`, `heading ${level}`])),
  }),
);
const EDITOR_STYLES = ['color', 'background-color', 'font-size', 'font-family', 'text-align', 'margin-left'];
const EDITOR_CLASSES = /\S*(?:align|indent|bold|italic|underline|strikethrough)\S*/gi;
const MAX_ELEMENTS = 2000;

/** From the markup alone, since reading computed styles would slow every capture. */
export function emphasisOf(element: Element): string | undefined {
  const byTag = EMPHASES.get(element.localName);
  const style = element.getAttribute('style');
  if (!style || !/font-[ws]|text-d/.test(style)) return byTag;
  const found = [
    byTag,
    /font-weight:\s*(?:bold|[6-9]00)/.test(style) && 'bold',
    /font-style:\s*italic/.test(style) && 'italic',
    /text-decoration[^;]*underline/.test(style) && 'underlined',
    /text-decoration[^;]*line-through/.test(style) && 'struck out',
  ];
  return [...new Set(found.filter(Boolean))].join(' ') || undefined;
}

function formatsInEditor(element: Element): string {
  const style = element instanceof HTMLElement && element.hasAttribute('style') ? element.style : undefined;
  const styles = EDITOR_STYLES.map(
    (name) => style?.getPropertyValue(name) && `${name} ${style.getPropertyValue(name)}`,
  );
  return [
    emphasisOf(element),
    IN_EDITORS.get(element.localName),
    element.localName === 'a' && `link to ${element.getAttribute('href')}`,
    ...styles,
    ...(element.getAttribute('class')?.match(EDITOR_CLASSES) ?? []),
  ]
    .filter(Boolean)
    .join(', ');
}

/** Each formatted stretch of a rich-text field. */
export function formattingIn(field: Element): [format: string, text: string][] {
  if (!(field instanceof HTMLElement) || !field.isContentEditable) return [];
  return [field, ...field.querySelectorAll('*')].slice(0, MAX_ELEMENTS).flatMap((element) => {
    const format = formatsInEditor(element);
    const text = format && tidy(element.textContent);
    return text ? [[format, text] as [string, string]] : [];
  });
}
