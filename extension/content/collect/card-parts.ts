// A card as a small tree of its texts and addresses. The server lines the trees up into columns.
import type { CardPart } from '#shared/protocol/collect';
import { fieldText } from '../dom/cell-text';
import { readableChildren } from '../dom/children';
import { generatedProse } from '../dom/generated-prose';
import { drawsText, tidy, unclippedText } from '../dom/text';
import { isElement, isText, matchesCss } from '../dom/tree';
import { isInline, isSeen, type Sight, sightOf, sightWithin, unclipped } from '../dom/visibility';
import { classesOf } from './card-lists';

const TEXT = '#text';
const MAX_DEPTH = 30;
const MIN_PICTURE_PX = 32;
const MAX_LABEL_LENGTH = 40;
const WHOLE = 'h1, h2, h3, h4, h5, h6, [role=heading], time, pre, blockquote, table';
const EMPHASIS = new Set('a b strong i em u s mark code small sub sup span abbr br wbr'.split(' '));
const TAGS = /(?:^|[\s_-])(?:tag|label|chip|badge|categor|topic|keyword|genre|author)/i;
const NAMING_ATTRIBUTES = ['itemprop', 'data-field', 'data-label', 'data-testid'];

function addressOf(link: Element): string | undefined {
  const written = link.getAttribute('href');
  const isPlace = !written || (written.startsWith('#') && !/^#[!/]|\//.test(written));
  return link instanceof HTMLAnchorElement && !isPlace && /^(?:https?|mailto|tel):/.test(link.href)
    ? link.href
    : undefined;
}

/** The address of the first link that is shown in it. Those that only hovering brings out are actions. */
export function firstAddressIn(element: Element): string | undefined {
  if (!element.firstElementChild) return addressOf(element);
  const links = [element, ...element.querySelectorAll('a[href]')].filter((link) => {
    const sight = addressOf(link) && sightOf(link);
    return !!sight && sight.visible && !sight.faint;
  });
  const link = links.find((each) => each.textContent.trim()) ?? links[0];
  return link && addressOf(link);
}

export function leavesOf(part: CardPart): CardPart[] {
  return part.children ? part.children.flatMap(leavesOf) : [part];
}

function textPart(text: string): CardPart[] {
  // A dot or a bar between two parts is no part.
  return /[\p{L}\p{N}\p{S}]/u.test(text) && !/^[|•·]$/.test(text) ? [{ tag: TEXT, classes: [], text }] : [];
}

/** Running text, whose emphasis and links are no parts of their own. */
function isRunningText(element: Element, nodes: Node[]): boolean {
  const elements = nodes.filter(isElement);
  const own = nodes.flatMap((node) => (isText(node) ? node.data.trim() : [])).join('');
  if (elements.some((child) => !EMPHASIS.has(child.localName) || child.querySelector('div, p, img, time')))
    return false;
  const texts = elements.map((child) => child.textContent.trim());
  // A price is often set as a sign, a number and its cents.
  if (element.textContent.trim().length < 16 && [own, ...texts].some((text) => /^\p{Sc}$/u.test(text))) return true;
  if (elements.every((child) => matchesCss(child, 'mark, em, br, wbr, sub, sup')))
    return !elements.some((child) => child.localName === 'br') || element.localName === 'p';
  const isLabelled = own.endsWith(':') || texts[0]?.endsWith(':');
  return (
    !isLabelled && /\p{L}/u.test(own) && (own.length > 40 || elements.every((child) => !child.hasAttribute('class')))
  );
}

/** `dt`, or words that end in a colon, name the part that follows them. */
function withLabels(parts: CardPart[]): CardPart[] {
  const labelled: CardPart[] = [];
  let label: string | undefined;
  for (const [index, part] of parts.entries()) {
    const [leaf, other] = leavesOf(part);
    const text = (!other && leaf?.text) || '';
    const isLabel = part.tag === 'dt' || /\p{L}.*[:：]$/u.test(text);
    if (isLabel && !label && text && text.length <= MAX_LABEL_LENGTH && index < parts.length - 1) {
      label = text.replace(/\s*[:：]$/, '');
      continue;
    }
    labelled.push(label ? { ...part, label } : part);
    label = undefined;
  }
  return labelled;
}

/** A card has any number of tags, which make one column. */
function withTagsJoined(parts: CardPart[], holder: string[]): CardPart[] {
  const joined: CardPart[] = [];
  for (const part of parts) {
    const [leaf, other] = leavesOf(part);
    const isTag =
      leaf?.text &&
      !other &&
      !part.label &&
      part.tag !== TEXT &&
      TAGS.test([...holder.filter((name) => /s$|list/.test(name)), ...part.classes].join(' '));
    const last = joined.at(-1);
    const [earlier] = last ? leavesOf(last) : [];
    if (isTag && earlier?.text && last?.tag === part.tag && last.classes[0] === part.classes[0])
      earlier.text += `, ${leaf.text}`;
    else joined.push(part);
  }
  return joined;
}

function contentOf(element: Element, sight: Sight, depth: number): CardPart[] {
  const nodes = readableChildren(element, sight);
  if (depth > MAX_DEPTH || matchesCss(element, WHOLE) || (depth > 0 && isRunningText(element, nodes)))
    return textPart(unclippedText(element));
  const parts: CardPart[] = [];
  let run = '';
  const endRun = () => {
    parts.push(...textPart(tidy(run)));
    run = '';
  };
  for (const node of nodes) {
    if (isText(node) && drawsText(sight)) run += node.data;
    const own = isElement(node) && sightWithin(node, sight);
    if (!own) continue;
    const part = partWithin(node, own, depth + 1);
    if (part || !isInline(own) || node.localName === 'br') endRun();
    if (part) parts.push(part);
  }
  endRun();
  return withTagsJoined(withLabels(parts), classesOf(element));
}

function pictureOf(image: HTMLImageElement): CardPart[] {
  const { width, height } = image.getBoundingClientRect();
  if (Math.min(width, height) < MIN_PICTURE_PX) return textPart(tidy(image.alt));
  const url = URL.parse(image.getAttribute('data-src') ?? image.src, image.baseURI)?.href;
  return url?.startsWith('http') ? [{ tag: 'img', classes: [], url }] : [];
}

/** What stands in an element that has no text to read: a picture, a field's value, or the label of five stars. */
function standInFor(element: Element, sight: Sight): CardPart[] {
  if (!isSeen(sight)) return [];
  if (element instanceof HTMLImageElement) return pictureOf(element);
  if (
    matchesCss(element, 'input:not([type=checkbox], [type=submit], [type=button]), select, textarea, progress, meter')
  )
    return textPart(fieldText(element));
  const generated = generatedProse(element);
  const label = matchesCss(element, '[role=img], span, div') ? element.getAttribute('aria-label') : null;
  return textPart(tidy(generated ? generated.before + generated.after : '') || tidy(label ?? ''));
}

function partWithin(element: Element, sight: Sight, depth: number): CardPart | undefined {
  // "Add to basket" is the same on every card, and says nothing about any.
  const isAction = depth > 0 && matchesCss(element, 'button, [role=button]') && element.childElementCount < 3;
  if (isAction && element.textContent.length < 40 && !/\d/.test(element.textContent) && !element.closest(WHOLE))
    return undefined;
  const content = contentOf(element, sight, depth);
  const children = content.length > 0 ? content : standInFor(element, sight);
  const isWhole = children.length === 1 && children[0]?.tag === TEXT;
  const url = isWhole ? firstAddressIn(element) : isSeen(sight) ? addressOf(element) : undefined;
  if (children.length === 0 && !url) return undefined;
  const name = NAMING_ATTRIBUTES.map((attribute) => element.getAttribute(attribute)).find(Boolean) ?? undefined;
  const part: CardPart = { tag: element.tagName.toLowerCase(), classes: classesOf(element), name, url };
  return children.length > 0 ? { ...part, children } : part;
}

/** A picture, a title and "Read more" often link to the same place. The first with a text keeps the address. */
function dropRepeatedAddresses(card: CardPart): void {
  const links: CardPart[] = [];
  const visit = (part: CardPart) => {
    if (part.url && part.tag !== 'img') links.push(part);
    part.children?.forEach(visit);
  };
  visit(card);
  const hasText = (link: CardPart) => leavesOf(link).some(({ text }) => text);
  const seen = new Set<string | undefined>();
  for (const link of [...links.filter(hasText), ...links.filter((each) => !hasText(each))]) {
    if (seen.has(link.url)) delete link.url;
    else seen.add(link.url);
  }
}

/** Nothing for a card that is still empty. */
export function partsOf(card: Element): CardPart | undefined {
  const sight = sightOf(card);
  // Cards that fade in as they are scrolled to are clear until then.
  const part =
    sight &&
    partWithin(card, { ...unclipped(sight), faint: sight.faint === 'away' ? 'away' : undefined, opacity: 1 }, 0);
  if (part) dropRepeatedAddresses(part);
  return part;
}
