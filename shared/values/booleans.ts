import { foldText } from '../text/fold';

const words = (list: string) => new Set(list.split(' ').map(foldText));

const YES = words(
  'true yes y on 1 checked check ticked selected enabled ja oui sí sim tak evet ya có да так نعم हाँ ใช่ 是 はい 예 네',
);
const NO = words(
  'false no n off 0 unchecked uncheck unticked unselected disabled nein nee non não nie hayır tidak không нет ні لا नहीं ไม่ 否 いいえ 아니요',
);

export function parseBoolean(text: string): boolean | undefined {
  const word = foldText(text);
  if (YES.has(word)) return true;
  return NO.has(word) ? false : undefined;
}
