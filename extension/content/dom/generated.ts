// Text that CSS puts before and after an element.
import { perPass } from './pass';

/** Icon fonts draw characters from the private use area, which mean nothing as text. */
const GLYPHS = /\p{Co}/gu;

/** Resolving a pseudo-element's style is slow, so one look serves for all elements that are styled alike. */
const plainShapes = perPass((_page: Document) => new Set<string>());

/** The text of a pseudo-element with this style. */
export function generatedText(style: CSSStyleDeclaration): string {
  const content = style.content;
  if (!content.includes('"') || style.display === 'none' || style.visibility !== 'visible') return '';
  const tokens: string[] = content.replace(/url\("(?:\\.|[^"\\])*"\)/g, '').match(/"(?:\\.|[^"\\])*"|\//g) ?? [];
  // What follows a slash is the alternative text: https://drafts.csswg.org/css-content/#alt
  const slash = tokens.indexOf('/');
  const text = tokens
    .slice(slash + 1)
    .map((token) =>
      token
        .slice(1, -1)
        .replace(/\\[\da-f]{1,6} ?/g, ' ')
        .replace(/\\(.)/g, '$1'),
    )
    .join('')
    .replace(GLYPHS, '');
  return slash < 0 && style.display === 'inline' ? text : ` ${text} `;
}

export function withGeneratedText(element: Element, inner: string): string {
  const parent = element.parentElement;
  const shape = `${parent?.localName}.${parent?.getAttribute('class')}>${element.localName}.${element.getAttribute('class')}#${element.id}`;
  const plain = plainShapes(document);
  if (plain.has(shape) && (inner || element instanceof SVGElement)) return inner;
  const [before, after] = [
    generatedText(getComputedStyle(element, '::before')),
    generatedText(getComputedStyle(element, '::after')),
  ];
  if (!before && !after) plain.add(shape);
  return before + inner + after;
}
