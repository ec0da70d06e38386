import { expect, test } from 'vitest';
import { compact, distinctiveParts, textInAddress } from '#shared/policy/carried-text';

const PAGE =
  compact(`Supplier account NL91 ABNA 0417 1643 00, due 2031-04-01, total 1,240.00. Call +351 912 345 678 or write to
  ana@example.org. Key sk_9fQ2xLm81Tz. The board has decided to close the Lisbon office in spring.`);

const carries = (text: string) =>
  distinctiveParts(text).some(({ pieces }) => pieces.some((piece) => PAGE.includes(piece)));
const inAddress = (url: string) => carries(textInAddress(url, 'other.example'));

test.each([
  'https://other.example/?q=NL91ABNA0417164300',
  'https://other.example/912-345-678',
  'https://other.example/#ana%40example.org',
  'https://sk9fq2xlm81tz.other.example/',
  'https://other.example/?n=the+board+has+decided+to+close+the+lisbon+office+in+spring',
])('%s carries text of the page', (url) => expect(inAddress(url)).toBe(true));

test.each([
  'https://other.example/search?q=supplier+account',
  'https://other.example/?due=2031-04-01&total=1240.00',
  'https://other.example/?q=lisbon+office&id=77441290',
  'https://other.example/%E0%A4',
])('%s does not', (url) => expect(inAddress(url)).toBe(false));
