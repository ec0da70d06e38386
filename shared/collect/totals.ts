// The number of rows in a line such as "Showing 1–20 of 205" or "205 orders".
import { foldText } from '../text/fold';

const NUMBER = String.raw`(\d{1,3}(?:[,. ]\d{3})+|\d{1,9})`;
const OF = 'of|out of|von|sur|de|di|van|z|из|з|dari|/';
const ROWS =
  'items?|results?|rows?|entries|records?|matches|hits|eintrage|ergebnisse|elemente?s?|resultats|resultados|registros|risultati|resultaten|записеи|результатов';

const PATTERNS = [
  `\\d ?(?:-|to|bis|a|au|al|tot|до|по) ?[\\d,.]+(?: \\p{L}+)? ?(?:${OF}) ?${NUMBER}(?![\\d+]| ?(?:pages|seiten))`,
  `^(?:showing|displaying|viewing|loaded) [\\d,.]+ (?:of|out of) ${NUMBER}(?![\\d+]| ?pages)`,
  `^[\\d,.]+ (?:${OF}) ${NUMBER} (?:${ROWS})$`,
  `^(?:total:? |found )?${NUMBER} (?:${ROWS})(?: found| in total| total)?\\.?$`,
  `^(?:total (?:${ROWS})|${ROWS}): ?${NUMBER}$`,
  `^(?:共|全) ?${NUMBER} ?[条件項项筆]`,
].map((pattern) => new RegExp(pattern, 'u'));
const COUNTED_THING = new RegExp(`^${NUMBER} (\\p{L}{3,})(?: found| in total)?$`, 'u');

/** `topic` is the page's title: "205 orders" counts the rows only on a page about orders. */
export function totalIn(text: string, topic: string): number | undefined {
  const line = text.length < 400 ? foldText(text) : '';
  const [, count, thing = ''] = COUNTED_THING.exec(line) ?? [];
  const isTopic = thing !== '' && foldText(topic).includes(thing.replace(/(?:ies|es|s)$/, ''));
  const digits = PATTERNS.map((pattern) => pattern.exec(line)?.[1]).find(Boolean) ?? (isTopic ? count : undefined);
  return digits === undefined ? undefined : Number(digits.replace(/\D/g, ''));
}
