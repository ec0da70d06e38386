// Markdown as an editor is given it. HTML in it stays text, as in a plain value.
import { Marked, type Token } from 'marked';
import type { Format, RichText } from './formats';

const FORMATS: Record<string, Format> = {
  heading: 'heading',
  list: 'list',
  strong: 'bold',
  em: 'italics',
  del: 'strikethrough',
  link: 'link',
  code: 'code',
  codespan: 'code',
  blockquote: 'quotation',
  table: 'table',
  image: 'image',
};
const RUNS_CODE = /^(javascript|vbscript|data):/i;

const escaped = (text: string) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

function isUnsafeLink(token: Token): boolean {
  return token.type === 'link' && RUNS_CODE.test(String(token.href).replace(/[^!-~]/g, ''));
}

export function renderMarkdown(markdown: string): RichText {
  const formats = new Set<Format>();
  const marked = new Marked({
    // Without these two, whatever lies between two tags would be passed on as HTML.
    tokenizer: { html: () => undefined, tag: () => undefined },
    renderer: {
      link(token) {
        return isUnsafeLink(token) ? this.parser.parseInline(token.tokens) : false;
      },
      checkbox: ({ checked }) => (checked ? '[x] ' : '[ ] '),
      code: ({ text }) => `<pre><code>${escaped(text)}</code></pre>`,
    },
    walkTokens(token) {
      const format = FORMATS[token.type];
      if (format && !isUnsafeLink(token)) formats.add(format);
      // One line break in a paragraph is a space. Some editors would keep it as a break.
      if (token.type === 'text') token.text = String(token.text).replaceAll('\n', ' ');
    },
  });
  // The line breaks between blocks would become empty paragraphs in some editors.
  const html = marked.parse(markdown, { async: false }).replace(/(?<=>)\n(?=<|$)/g, '');
  return { html, text: withoutTags(html), formats: [...formats] };
}

const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', '#39': "'", nbsp: ' ' };

function withoutTags(html: string): string {
  return html
    .replace(/<\/(p|h\d|li|pre|td|th)>|<(br|ul|ol)\b[^>]*>/g, '\n')
    .replace(/<[^>]*>/g, '')
    .replace(/&(#?\w+);/g, (_, name: string) => ENTITIES[name] ?? '')
    .trim();
}
