import { withoutMarks } from '#shared/snapshot/marks';
import { foldText } from '#shared/text/fold';
import { type Article, findArticle, isLong, isMain, linkedLength } from './article';
import { renderMarkdown } from './markdown';
import { escapeInline } from './markdown-syntax';
import { FRAME, findParts, hasPart, isHeading, makePart, type Part } from './parts';
import { countWords, lineOf } from './text';

/** Readability finds an "article" in any page. One with less prose than this is not believed. */
const ARTICLE_WORDS = 60;
const MOST_LINKED = 0.5;
/** An article that is a small part of the main content is one item of a listing or thread. */
const LEAST_SHARE = 0.5;
/** Readability drops fields, so a page with this many, and little text for each, is read whole. */
const FORM_FIELDS = 6;
const WORDS_PER_FIELD = 25;
const LONGEST_DETAIL = 300;
const AROUND = /^(nav|aside|header|footer)$/;

/** The article, or else the main content, as Markdown; and how many words of the page that leaves out. */
export function renderMainContent(page: Part): { text: string; wordsLeftOut: number } {
  const main = mainOf(page);
  const found = findArticle(page);
  const article = found && isBelievable(found.body, main) ? found : undefined;
  const title = article ? titleOf(article, page) : '';
  const body = article ? withoutTitle(article.body, title) : main;
  const blocks = [title && `# ${escapeInline(title)}`, found && detailsOf(found, body), renderMarkdown(body)];
  const shownWords = countWords(body) + countWords(makePart('p', [title, ' ', found?.about.author ?? '']));
  return {
    text: blocks.filter(Boolean).join('\n\n'),
    wordsLeftOut: body === page ? 0 : Math.max(countWords(page) - shownWords, 0),
  };
}

function mainOf(page: Part): Part {
  const isOpenDialog = ({ kind }: Part) => kind === 'dialog';
  const marked = findParts(page, (part) => part.kind === 'main' || isOpenDialog(part));
  const main = marked.some(({ kind }) => kind === 'main') ? makePart('div', marked, true) : withoutSurroundings(page);
  return lineOf(main) || hasPart(main, ({ kind }) => kind === FRAME) ? main : page;
}

function withoutSurroundings(part: Part): Part {
  if (part.kind === 'article' || part.kind === 'section' || !hasPart(part, ({ kind }) => AROUND.test(kind)))
    return part;
  const children = part.children.flatMap((child) => {
    if (typeof child === 'string') return child;
    if (!AROUND.test(child.kind)) return withoutSurroundings(child);
    return child.kind === 'header' ? findParts(child, ({ kind }) => kind === 'h1') : [];
  });
  return { ...part, children };
}

function isBelievable(body: Part, main: Part): boolean {
  const [length, words] = [lineOf(body).length, countWords(body)];
  if (words < ARTICLE_WORDS || linkedLength(body) > length * MOST_LINKED) return false;
  const fields = largestForm(main);
  if (fields >= FORM_FIELDS && words < fields * WORDS_PER_FIELD) return false;
  const paragraphs = findParts(body, (part) => part.block && !hasPart(part, ({ block }) => block));
  const proseLength = paragraphs.filter(isLong).reduce((sum, part) => sum + lineOf(part).length, 0);
  if (length >= LEAST_SHARE * lineOf(main).length && !isListing(main))
    return proseLength >= length * 0.2 || length > 2000;
  return proseLength >= length * 0.5 && !isListing(main);
}

/** How many fields it has. A search box here and a newsletter box there do not add up to a form. */
function largestForm(main: Part): number {
  const isField = ({ tag }: Part) => tag === 'input' || tag === 'select' || tag === 'textarea';
  const found = findParts(main, (part) => part.tag === 'form' || isField(part));
  const inForms = found.map((form) => findParts(form, isField).length);
  return inForms.reduce((most, count) => Math.max(most, count), found.filter(isField).length);
}

/** Several articles of a kind under one title of the page's own: a feed, a thread, search results. */
function isListing(main: Part): boolean {
  const found = findParts(main, ({ kind }) => kind === 'article' || kind === 'h1');
  const items = found.filter(({ kind }) => kind === 'article');
  const inItems = items.reduce((sum, item) => sum + lineOf(item).length, 0);
  return items.length > 2 && found[0]?.kind === 'h1' && inItems > lineOf(main).length * 0.7;
}

/** The heading that the page draws, where that is plainly the title: the one in its head tends to name the site too. */
function titleOf(article: Article, page: Part): string {
  const titlesIn = (part: Part) =>
    findParts(part, ({ kind }) => kind === 'h1')
      .map(lineOf)
      .filter(Boolean);
  const claimed = tidy(article.title);
  const isClaimed = (text: string) => foldText(`${claimed} ${document.title}`).includes(foldText(text));
  const [titles, inMain] = [titlesIn(page), findParts(page, isMain).flatMap(titlesIn)];
  const agreeing =
    inMain.find(isClaimed) ?? titles.findLast((text) => isClaimed(text) && text.length * 2 > claimed.length);
  const [only = ''] = titles.length === 1 ? titles : [];
  return agreeing ?? (only && (inMain.length > 0 || !isClaimed(only)) ? only : claimed);
}

function withoutTitle(body: Part, title: string): Part {
  const heading = findParts(body, isHeading)
    .slice(0, 3)
    .find((part) => foldText(lineOf(part)) === foldText(title));
  const without = (part: Part): Part => ({
    ...part,
    children: part.children
      .filter((child) => child !== heading)
      .map((child) => (typeof child === 'string' ? child : without(child))),
  });
  return heading ? without(body) : body;
}

function detailsOf({ about }: Article, body: Part): string {
  const opening = foldText(tidy(about.excerpt).slice(0, 60));
  const isRepeat = foldText(lineOf(body).slice(0, 20_000)).includes(opening);
  return Object.entries({ ...about, excerpt: isRepeat ? undefined : about.excerpt })
    .flatMap(([name, value]) => (tidy(value) ? `${name}: ${escapeInline(tidy(value))}` : []))
    .join('\n');
}

/** Metadata comes from the page's head, so it has not been through capture. */
function tidy(text = ''): string {
  const line = withoutMarks(text)
    .replace(/[\s\u0085]+/g, ' ')
    .trim();
  return line.length > LONGEST_DETAIL ? `${line.slice(0, LONGEST_DETAIL).replace(/ \S*$/, '')}…` : line;
}
