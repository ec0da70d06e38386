/** The kinds of formatting that replies name, with the markup that editors use for each. */
export const FORMAT_MARKUP = {
  heading: 'h1, h2, h3, h4, h5, h6, [role=heading]',
  list: 'li, [role=listitem], [data-content-type$=ListItem]',
  bold: 'b, strong, [style*="font-weight: bold"], [style*="font-weight: 700"]',
  italics: 'i:not(:empty), em, [style*="font-style: italic"], [class*=italic i]',
  underline: 'u, [style*=underline]',
  strikethrough: 's, del, strike, [style*=line-through], [class*=strikethrough i]',
  colour: 'mark, span[style*=color], font[color]',
  link: 'a[href]',
  code: 'code, pre, [class*=code-block]',
  quotation: 'blockquote',
  table: 'table',
  image: 'img[src], video, iframe',
};

export type Format = keyof typeof FORMAT_MARKUP;

/** Formatted text, ready to be pasted and checked. */
export interface RichText {
  html: string;
  /** What a reader sees of it. */
  text: string;
  formats: Format[];
}
