// MathML on one line, in the way that people type formulas.

/** What goes before each operand after the first. */
const OPERATORS = new Map(
  Object.entries({
    mfrac: '/',
    msup: '^',
    mover: '^',
    msub: '_',
    munder: '_',
    msubsup: '_^',
    munderover: '_^',
  }),
);
const SEPARATORS = new Map(Object.entries({ mtable: '; ', mtr: ', ' }));

const grouped = (text: string) => (/^(?:[\d.]+|.)$/u.test(text) ? text : `(${text})`);

export function mathText(element: Element): string {
  const tag = element.localName;
  if (tag === 'mphantom' || getComputedStyle(element).display === 'none') return '';
  const operands = element.firstElementChild ? [...element.children].map(mathText) : [element.textContent.trim()];
  if (tag === 'msqrt') return `√${grouped(operands.join(''))}`;
  if (tag === 'mroot') return `${grouped(operands[0] ?? '')}^(1/${operands[1] ?? ''})`;
  const signs = OPERATORS.get(tag);
  if (!signs) return operands.join(SEPARATORS.get(tag) ?? '');
  const text = operands.map((operand, index) => signs.charAt(index - 1) + grouped(operand)).join('');
  return tag === 'mfrac' ? `(${text})` : text;
}
