import type { Finding } from '#messages/extras';
import { describe } from '../dom/describe';

/** Search results cut off what is longer. */
const LONGEST = { title: 60, description: 160 };

const all = (selector: string) => [...document.querySelectorAll(selector)];
const meta = (name: string) =>
  all(`meta[name="${name}" i], meta[property="${name}"]`)
    .map((tag) => tag.getAttribute('content') ?? '')
    .join(' ')
    .trim();

function lengthProblem(name: keyof typeof LONGEST, text: string): string | false {
  if (!text) return `no ${name}`;
  return (
    text.length > LONGEST[name] && `the ${name} has ${text.length} characters; results show about ${LONGEST[name]}`
  );
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

export function checkSeo(): Finding[] {
  const headings = all('h1');
  const canonicals = all('link[rel=canonical]');
  const problems = [
    /noindex|none/i.test(`${meta('robots')} ${meta('googlebot')}`) &&
      'a robots tag keeps the page out of search results',
    lengthProblem('title', document.title.trim()),
    lengthProblem('description', meta('description')),
    headings.length === 0 && 'no h1',
    !document.documentElement.lang && 'no lang on html',
    !meta('viewport') && 'no viewport tag',
    canonicals.length !== 1 && (canonicals.length === 0 ? 'no canonical link' : 'more than one canonical link'),
    !meta('og:title') && 'no Open Graph title for link previews',
    all('script[type="application/ld+json"]').some(({ textContent }) => !isJson(textContent)) &&
      'structured data is not valid JSON',
  ];
  const findings: Finding[] = problems.flatMap((text) => (text ? [{ text }] : []));
  if (headings.length > 1)
    findings.push({ text: 'more than one h1', count: headings.length, examples: headings.slice(0, 5).map(describe) });
  return findings;
}
