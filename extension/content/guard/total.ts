// The sum that a page gives as its total, for the person to see beside a commit.
import type { ShownValue } from '#messages/prompts';
import { visibleText } from '../dom/text';

const TOTAL =
  /(?<![\p{L}-])(?<!sub )(?:(?:grand|order|estimated) )?(?:total[et]?|totaal|amount due|to pay|you pay|gesamt\p{L}*|summe|razem|suma|toplam|итого|всього|разом|tổng(?: cộng)?|المجموع|الإجمالي|कुल)(?!\p{L})|合計|合计|总计|總計|합계|총액|ยอดรวม/iu;
const CURRENCY = '(?:[A-Z]{0,2}\\p{Sc}|\\b(?:[A-Z]{3}|kr|Rp|Kč|Ft)\\b|zł|руб|грн|[円元원]|บาท)';
const AMOUNT = "\\d+(?:[.,'’\\s]\\d{3})*(?:[.,]\\d{1,2})?";
const MONEY = new RegExp(`${CURRENCY}\\s?${AMOUNT}|${AMOUNT}\\s?${CURRENCY}|\\d[\\d,.]*[.,]\\d\\d(?!\\d)`, 'u');

const MAX_TEXTS = 10_000;
const LONGEST_LINE = 120;
/** From a label up to the line that holds its amount too. */
const LEVELS_UP = 4;

function totalAt(label: Element): ShownValue | undefined {
  let line: Element | null = label;
  for (let level = 0; line && level < LEVELS_UP; level++, line = line.parentElement) {
    // In a list of terms, the amount is the next element and the parent holds all the other sums too.
    const next = line.nextElementSibling;
    const text = `${visibleText(line, LONGEST_LINE)} ${next ? visibleText(next, LONGEST_LINE) : ''}`;
    const word = TOTAL.exec(text);
    const money = word && MONEY.exec(text.slice(word.index));
    if (!word || !money || money.index > LONGEST_LINE / 3) continue;
    return { label: text.slice(word.index, word.index + money.index).replace(/[\s:]+$/, ''), value: money[0] };
  }
  return undefined;
}

/** Of several totals within `root`, the one that is drawn nearest to the control. */
export function totalNear(control: Element, root: Element): ShownValue | undefined {
  const labels: Element[] = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let seen = 0, text = walker.nextNode(); text && seen < MAX_TEXTS; seen++, text = walker.nextNode()) {
    const { parentElement, nodeValue } = text;
    const isLabel = nodeValue && nodeValue.length <= LONGEST_LINE && TOTAL.test(nodeValue);
    if (isLabel && parentElement?.checkVisibility()) labels.push(parentElement);
  }
  if (labels.length === 0) return undefined;
  const from = control.getBoundingClientRect();
  const distances = labels.map((label) => {
    const { x, y } = label.getBoundingClientRect();
    return { label, distance: Math.hypot((x - from.x) / 4, y - from.y) };
  });
  for (const { label } of distances.sort((a, b) => a.distance - b.distance)) {
    const total = totalAt(label);
    if (total) return total;
  }
  return undefined;
}
