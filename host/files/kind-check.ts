// A file is of the kind that its name says, or it is not saved.
import path from 'node:path';
import { PillionError } from '#shared/protocol/errors';

const SIGNATURES = [
  { pattern: /^%PDF-/, type: 'application/pdf', ending: '.pdf' },
  { pattern: /^\x89PNG/, type: 'image/png', ending: '.png' },
  { pattern: /^\xff\xd8\xff/, type: 'image/jpeg', ending: '.jpg' },
  { pattern: /^RIFF.{4}WEBP/s, type: 'image/webp', ending: '.webp' },
];
/** Kinds that no text is. Source code is kept out of this, since `.ts` also names a kind of video. */
const NOT_TEXT =
  /^(image\/|audio\/|video\/(?!mp2t)|application\/(pdf|zip|gzip|rtf|msword|epub|vnd\.(ms-|openxml|oasis)))/;

export async function checkKind(name: string, data: Buffer): Promise<void> {
  const ending = path.extname(name);
  const named = (await import('mime')).default.getType(ending);
  if (!named) return;
  const start = data.toString('latin1', 0, 1024);
  // A PDF may have other bytes before its signature.
  if (named === 'application/pdf' && start.includes('%PDF-')) return;
  const actual = SIGNATURES.find(({ pattern }) => pattern.test(start));
  if (actual ? actual.type === named : !NOT_TEXT.test(named)) return;
  const fitting = actual?.ending ?? '.md or .txt';
  throw new PillionError(
    'bad_args',
    `That content is not ${ending}, so nothing was saved. End the name with ${fitting}.`,
  );
}
