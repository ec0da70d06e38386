import { totalIn } from '#shared/collect/totals';
import { visibleText } from '../dom/text';

const MAX_LENGTH = 100;

/** The counts of rows that are written nearest to the list. To be called within a pass. */
export function writtenTotals(levels: Iterable<Element[]>): number[] {
  const topic = `${document.querySelector('main h1, h1')?.textContent ?? ''} ${document.title}`;
  for (const elements of levels) {
    const totals = elements.flatMap((element) => {
      const text = element.textContent.replace(/\s+/g, ' ');
      if (!/\d/.test(text) || element.closest('a, button, label, header nav')) return [];
      // A count may be loose text beside the links of a pager.
      const own = [...element.childNodes].flatMap((node) => (node instanceof Text ? node.data : []));
      const readings = [text.length <= MAX_LENGTH ? visibleText(element) : '', ...own];
      return readings.flatMap((reading) => totalIn(reading, topic) ?? []);
    });
    if (totals.length > 0) return [...new Set(totals)];
  }
  return [];
}
