// Pages in the shapes that an agent meets, made of filler that is the same on every run.
import fs from 'node:fs';
import path from 'node:path';

const WORDS =
  `harbour ledger morning copper signal garden winter market bridge letter orchard engine meadow record window journey
  carries follows measures opens gathers repairs crosses holds quiet early narrow steady northern common the a of with near under`.split(
    /\s+/,
  );

export function repeat(count: number, item: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => item(index)).join('');
}

function words(seed: number, count: number): string {
  let state = seed + 1;
  const next = () => {
    state = (state * 48_271) % 2_147_483_647;
    return WORDS[state % WORDS.length];
  };
  return Array.from({ length: count }, next).join(' ');
}

const link = (seed: number, length = 2) =>
  `<a href="/topics/${seed}/${words(seed, 3).replaceAll(' ', '-')}">${words(seed, length)}</a>`;
const links = (seed: number, count: number) => `<ul>${repeat(count, (i) => `<li>${link(seed + i)}</li>`)}</ul>`;
const paragraph = (seed: number) => `<p>The ${words(seed, 24)}, ${link(seed)} ${words(seed + 900, 30)}.</p>`;

function site(title: string, main: string): string {
  return `<!doctype html><html lang="en"><title>${title}</title>
    <style>body{font:16px sans-serif;margin:0 2em} nav li,footer li{display:inline-block;margin:0 .5em} label{display:block}
    .cards{display:grid;grid-template-columns:repeat(4,1fr);gap:1em}</style>
    <header><nav>${links(1000, 40)}</nav><form role="search"><input type="search" aria-label="Search"></form></header>
    <main>${main}</main><footer>${links(2000, 60)}</footer>`;
}

export const ARTICLE_MARKS = ['This is where the story starts', 'This is where the story ends'];

export function articlePage(sections = 8): string {
  const body = repeat(sections, (s) => `<h2>${words(s, 4)}</h2>${repeat(4, (p) => paragraph(s * 4 + p))}`);
  const [first, last] = ARTICLE_MARKS.map((mark, i) => `<p>${mark}, ${words(i, 20)}.</p>`);
  return site(
    'A long read',
    `<article><h1>A long read</h1>${first}${body}${last}</article><aside>${links(3000, 30)}</aside>`,
  );
}

export function table(rows: number): string {
  const row = (i: number) => `<tr><td>INV-${i + 1}<td>${words(i, 2)}<td>${(i * 37) % 900}.00<td><button>Open</button>`;
  return `<h1>Invoices</h1><table><thead><tr><th>Number<th>Customer<th>Amount<th>Action<tbody>${repeat(rows, row)}</table>`;
}

function generatedPages(): string[] {
  const card = (i: number) =>
    `<div><div><h3>${link(i, 5)}</h3><p><span>${words(i, 12)}</span></p><b>${i + 9}.90</b> <button>Add to basket</button></div></div>`;
  const question = (i: number) =>
    `<label>${words(i, 3)} ${i % 5 ? '<input>' : `<select>${repeat(40, (o) => `<option>${words(o, 2)}`)}</select>`}</label>`;
  const comment = (i: number) =>
    `<article><header>${link(i, 1)}</header>${paragraph(i)}<button>Reply</button></article>`;
  return [
    articlePage(40),
    site('Shop', `<h1>Results</h1><div class="cards">${repeat(120, card)}</div>`),
    site('Checkout', `<h1>Checkout</h1><form>${repeat(30, question)}<button>Continue</button></form>`),
    site('Thread', `<h1>Thread</h1>${repeat(150, comment)}`),
    site('Invoices', table(250)),
  ];
}

/** The `.html` files of `folder`, or the generated pages. */
export function corpusPages(folder: string | undefined): string[] {
  if (folder === undefined) return generatedPages();
  const names = fs.existsSync(folder) ? fs.readdirSync(folder).filter((name) => /\.html?$/i.test(name)) : [];
  if (names.length === 0) throw new Error(`--corpus needs a folder with .html files in it, and ${folder} has none.`);
  return names.map((name) => fs.readFileSync(path.join(folder, name), 'utf8'));
}
