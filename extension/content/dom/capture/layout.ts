// How an element sets its content out: the breaks and spaces around it, and the kind of line that it makes.
import { emphasisOf } from '../formatting';
import { isInline } from '../visibility';
import { isElement } from '../tree';
import type { Context, Ending } from './context';
import { numberOf } from './numbering';
import type { Writer } from './writer';

const PHRASES = new Set('a b button code em i img input label select small span strong svg time'.split(' '));
const HEADING_LEVELS = new Map([1, 2, 3, 4, 5, 6].map((level) => [`h${level}`, level]));

export function layOut(
  writer: Writer,
  context: Context,
  outer: Context,
  aria: string | undefined,
  endings: Ending[],
): void {
  const { element, sight } = context;
  const tag = element.localName;
  const level = HEADING_LEVELS.get(tag) ?? (aria === 'heading' ? Number(element.ariaLevel) || 2 : 0);
  const kind = level ? 'heading' : aria === 'alert' ? 'alert' : tag === 'pre' ? 'code' : undefined;
  if (kind && context.kind !== 'alert') {
    context.kind = kind;
    context.level = Math.max(0, Math.min(Math.trunc(level), 6));
  }
  if (tag === 'del' || tag === 's' || tag === 'strike') context.struck = true;
  const emphasis = emphasisOf(element);
  if (emphasis) context.emphasis = outer.emphasis ? `${outer.emphasis} ${emphasis}` : emphasis;
  // Text for screen readers is taken out of the flow, in the middle of a line that goes on.
  if (sight.faint && sight.floats) return;
  if (!kind && (isInline(sight) || context.kind === 'heading' || context.muted || sharesLine(context, outer))) {
    const boxed = sight.display !== 'inline' && sight.display !== 'contents';
    if (boxed || (writer.endsInWord && isSetOff(context))) writer.space();
    if (boxed) endings.push(() => writer.space());
    return;
  }
  writer.endLine();
  endings.push(() => writer.endLine());
  context.block = element;
  const isStacked = sight.display === 'table-row' && sight.position === 'static';
  if (isStacked && outer.rowsHavePassed) context.view = 'out';
  else if (context.view === 'partly' || sight.floats || sight.scrolls) {
    const isBelow = placeInView(context);
    if (isStacked && isBelow) outer.rowsHavePassed = true;
  }
  if (tag === 'li' || aria === 'listitem') {
    writer.bullet({ level: ++context.listDepth, number: numberOf(element, sight) });
    endings.push(() => writer.bullet());
  }
}

/** A flex row and an SVG make blocks of their children, though a person reads the short ones as one line. */
function sharesLine({ element, sight, item }: Context, outer: Context): boolean {
  const tag = element.localName;
  if (tag === 'text' || sight.display === 'math') return true;
  if (!outer.sight.display.endsWith('flex') || sight.floats || item !== outer.item || outer.cells) return false;
  const phrase = PHRASES.has(tag) || (element.childElementCount === 0 && (tag === 'div' || tag.includes('-')));
  return phrase && outer.sight.style.flexDirection === 'row';
}

/** Whether a margin, and not white space, parts an inline element from the word before it. */
function isSetOff({ element, sight: { style } }: Context): boolean {
  const before = element.previousSibling;
  if (style.marginLeft !== '0px' || style.paddingLeft !== '0px') return true;
  return !!before && isElement(before) && getComputedStyle(before).marginRight !== '0px';
}

/** Tells whether it starts below what is in view. */
function placeInView(context: Context): boolean {
  const { element, sight } = context;
  const { top, bottom, height } = element.getBoundingClientRect();
  if (height === 0) return false;
  const band = sight.floats ? { top: 0, bottom: innerHeight } : context.band;
  // What overflows an element may be in view when the element is not, or the other way round.
  const overflows = element.scrollHeight > height + 2;
  if (top >= band.bottom || (bottom <= band.top && (sight.scrolls || !overflows))) context.view = 'out';
  else context.view = top >= band.top && bottom <= band.bottom && !overflows ? 'in' : 'partly';
  context.band = sight.scrolls ? { top: Math.max(top, band.top), bottom: Math.min(bottom, band.bottom) } : band;
  return top >= band.bottom;
}

/** Drawn text, with the styling that changes what it means: an old price struck out, a raised number. */
export function writeText(writer: Writer, text: string, context: Context): void {
  const { element, sight } = context;
  const figure = text.length < 20 && /\d/.test(text);
  if (text.trim() && (context.struck || (figure && sight.style.textDecorationLine === 'line-through'))) {
    return writer.text(text.replace(/\S(?:.*\S)?/s, '~~$&~~'), context);
  }
  if (figure && element.localName === 'sup' && writer.endsInWord && /^[-−]?\d+$/.test(text))
    return writer.text(`^${text}`, context);
  if (!text.includes('\n') || sight.style.whiteSpaceCollapse === 'collapse') return writer.text(text, context);
  for (const [index, line] of text.split('\n').entries()) {
    if (index > 0) writer.endLine();
    writer.text(line, context);
  }
}
