/** Accents, Hebrew and Arabic vowel signs, and invisible characters. The marks of Indic scripts and kana are letters. */
const IGNORED = /[\u0300-\u036f\u0591-\u05bd\u064b-\u0652\ufe00-\ufe0f]|[\u0640\p{Cf}]/gu;

/** Letters and punctuation that have no decomposition, and what people type for them. */
const TYPED_AS: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ı: 'i',
  ς: 'σ',
  '‘': "'",
  '’': "'",
  '“': '"',
  '”': '"',
  '‐': '-',
  '–': '-',
  '—': '-',
  '−': '-',
};
const SPECIAL = new RegExp(`[${Object.keys(TYPED_AS).join('')}]`, 'g');

/** Text without its case, accents, letter widths and spacing, for loose matching. */
export function foldText(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(IGNORED, '')
    .replace(SPECIAL, (letter) => TYPED_AS[letter] ?? letter)
    .normalize('NFC')
    .replace(/\s+/g, ' ')
    .trim();
}
