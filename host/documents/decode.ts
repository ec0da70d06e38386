import { isUtf8 } from 'node:buffer';
import { analyse } from 'chardet';
import iconv from 'iconv-lite';
import { PillionError } from '#shared/protocol/errors';

const SAMPLE_BYTES = 64_000;
const WESTERN = /^(ISO-8859-1|windows-1252)$/;
/** A few accented names are too little to tell code pages apart, so the commonest wins unless another is well ahead. */
const WESTERN_LEAD = 15;

function encodingOf(bytes: Buffer): string {
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  const isWide = sample.filter((byte) => byte === 0).length > sample.length / 5;
  if (!isWide && isUtf8(bytes)) return 'utf-8';
  const guesses = analyse(sample).filter(({ name }) => iconv.encodingExists(name));
  const [best] = guesses;
  if (best?.name.startsWith('UTF-32') && best.confidence === 100) return best.name;
  // iconv-lite finds the byte order itself, with or without a mark.
  if (best?.name.startsWith('UTF-16') || isWide) return 'utf-16';
  const western = guesses.find(({ name }) => WESTERN.test(name))?.confidence ?? 0;
  return best && best.name !== 'UTF-8' && best.confidence > western + WESTERN_LEAD ? best.name : 'windows-1252';
}

/** A file that is not Unicode does not say which encoding it has, so `notes` tells of the guess. */
export function decodeText(data: Uint8Array): { text: string; notes: string[] } {
  const bytes = Buffer.from(data.buffer, data.byteOffset, data.byteLength);
  const encoding = encodingOf(bytes);
  // DOS programs end a file with Ctrl+Z.
  const text = iconv.decode(bytes, encoding).replace(/\cZ\s*$/, '');
  // The escape character starts the colours of a log.
  const sample = text.slice(0, SAMPLE_BYTES).replaceAll('\x1b', '');
  const strange = sample.match(/[^\P{Cc}\s]|[\p{Co}\p{Cs}\p{Cn}]/gu)?.length ?? 0;
  if (strange > 2 + sample.length / 100) {
    throw new PillionError('unsupported', 'is not text. Pillion reads PDF, DOCX, XLSX, CSV, JSON and text files.');
  }
  const guess = `the file is not Unicode and was read as ${encoding}; if letters look wrong, save it as UTF-8`;
  return { text: text.replaceAll('\0', ''), notes: /^utf/i.test(encoding) ? [] : [guess] };
}
