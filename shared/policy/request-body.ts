import { MASK } from './mask';
import type { WriteFacts } from './operations';

const SENSITIVE_KEY =
  /\b(pass(word|wd|code|phrase)?\d?|pwd|pw|secret|token|nonce|csrf\w*|xsrf|otp|code|pin|cv[cv]|card( ?number)?|cc ?(num|number)|pan|authorization|api key|ssn)\b/;
const LONG_NUMBER = /\b(?:\d[ -]?){13,19}\b/g;
const LONGEST = 4000;

/** A request's fields, a line each, for the person. A body with no fields is shown as it is. */
export function shownBody({ body, operation }: Pick<WriteFacts, 'body' | 'operation'>): string | undefined {
  const lines = operation.fields.map(({ path, value }) => {
    const shown = value && path.some((key) => SENSITIVE_KEY.test(key)) ? MASK : value;
    return path.length > 0 ? `${path.join(' › ')}: ${shown}` : shown;
  });
  const text = (lines.length > 0 ? lines.join('\n') : body).replace(LONG_NUMBER, MASK).replace(/[^\P{Cc}\n\t]/gu, '');
  return (text.length > LONGEST ? `${text.slice(0, LONGEST)}…` : text).toWellFormed() || undefined;
}
