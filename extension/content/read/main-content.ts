import { withoutMarks } from '#shared/snapshot/marks';
import { foldText } from '#shared/text/fold';
import { type Article, findArticle, linkedLength } from './article';
import { renderMarkdown } from './markdown';
import { escapeInline } from './markdown-syntax';
import { FRAME, findParts, hasPart, isHeading, makePart, type Part } from './parts';
import { countWords, lineOf } from './text';

/** Readability finds an "article" in any page. One with less prose than this is not believed. */
const ARTICLE_WORDS = 60;
const MOST_LINKED = 0.5;
/** An article that is a small part of the main content is one item of a listing or thread. */
const LEAST_SHARE = 0.5;
const LONGEST_DETAIL = 300;
const AROUND = /^(nav|aside|header|footer)$/;

/** The article, or else the main content, as Markdown; and how many words of the page that leaves out. */
export function renderMainContent(page: Part): { text: string; wordsLeftOut: number } {
  const main = mainOf(page);
  const found = findArticle(page);
  const article = found && isBelievable(found.body, main) ? found : undefined;
  const body = article?.body ?? main;
  const front = article ? frontMatter(article, page) : detailsOf(page, found);
  const shownWords = countWords(body) + countWords(makePart('p', front));
  return {
    text: [...front, renderMarkdown(body)].join('\n\n'),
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
  const length = lineOf(body).length;
  if (countWords(body) < ARTICLE_WORDS || linkedLength(body) > length * MOST_LINKED) return false;
  const isProse = (part: Part) => part.block && !hasPart(part, ({ block }) => block) && lineOf(part).length >= 80;
  const proseLength = findParts(body, isProse).reduce((sum, part) => sum + lineOf(part).length, 0);
  const isMostOfMain = length >= LEAST_SHARE * lineOf(main).length;
  const peers = findParts(main, ({ kind }) => kind === 'article').filter((item) => lineOf(item).length >= length / 2);
  return isMostOfMain ? proseLength >= length * 0.2 || length > 2000 : proseLength >= length * 0.5 && peers.length < 3;
}

function frontMatter(article: Article, page: Part): string[] {
  const headings = findParts(page, ({ kind }) => kind === 'h1').map(lineOf);
  const claimed = tidy(article.title);
  const title =
    headings.findLast(
      (text) => text && text.length * 2 > claimed.length && foldText(claimed).includes(foldText(text)),
    ) ?? claimed;
  const isShown = findParts(article.body, isHeading).some((heading) => foldText(lineOf(heading)) === foldText(title));
  const lostHeading =
    headings.length === 1 && headings[0] !== title && !hasPart(article.body, ({ kind }) => kind === 'h1');
  const shownTitle = lostHeading ? headings[0] || title : isShown ? '' : title;
  return [...(shownTitle ? [`# ${escapeInline(shownTitle)}`] : []), ...detailsOf(article.body, article)];
}

function detailsOf(body: Part, article: Article | undefined): string[] {
  if (!article) return [];
  const { excerpt, author, site, date } = article.about;
  const opening = foldText(tidy(excerpt).slice(0, 60));
  const isRepeat = foldText(lineOf(body).slice(0, 20_000)).includes(opening);
  const lines = Object.entries({ author, site, date, excerpt: isRepeat ? undefined : excerpt }).flatMap(
    ([name, value]) => (tidy(value) ? `${name}: ${escapeInline(tidy(value))}` : []),
  );
  return lines.length > 0 ? [lines.join('\n')] : [];
}

/** Metadata comes from the page's head, so it has not been through capture. */
function tidy(text = ''): string {
  const line = withoutMarks(text)
    .replace(/[\s\u0085]+/g, ' ')
    .trim();
  return line.length > LONGEST_DETAIL ? `${line.slice(0, LONGEST_DETAIL).replace(/ \S*$/, '')}…` : line;
}
