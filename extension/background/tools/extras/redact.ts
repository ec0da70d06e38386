// Masks credentials in addresses, headers, bodies and console lines, by their names and by their shapes.
import { MASK, maskSecrets } from '#shared/policy/mask';

const CREDENTIAL_PART =
  /pass(word|wd|wort|code|phrase)|secret|token|credential|cookie|authori[sz]ation|signature|csrf|xsrf|sess(ion)?id|(api|access|private|auth|subscription|session)key|(card|cc)(num|no$)|(verification|security|auth|recovery|backup|sms|onetime)code|assertion|saml(request|response)|verifier|kennwort|wachtwoord|contrasena|motdepasse/;
const CREDENTIAL_WORD =
  /^(pass|pw|pwd|psw|pin|[ht]?otp|mfa|cv[vc]2?|csc|auth|jwt|bearer|sid|session|nonce|wpnonce|ticket|senha|haslo|sifre|parol|parola|clave|mdp)\d?$/;
/** In what a site answers these are mostly error codes and map keys; in what is sent to it, credentials. */
const SENT_CREDENTIAL_WORD = /^(code|key|sig)$/;

const SHAPES = [
  /(?<![\w-])eyJ[\w-]{6,}\.[\w-]+\.[\w-]*/g,
  /(?<=\b(?:Bearer|Basic) )(?![a-z]+\b)[\w.~+/=-]{8,}/g,
  /(?<=:\/\/)[^\s/@"'<>]{1,500}(?=@)/g,
  /\b(?:[sr]k[-_]|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|AKIA|AIza)[\w-]{16,}/g,
];
/** `name=`, `name:` and `"name":`, also in JSON inside a JSON string. */
const LABEL = /(?<![\w.%[\]-])([\w.%[\]-]{1,80})(\\?["'])?[ \t]{0,4}([:=])[ \t]{0,4}/g;
const QUOTED = /"(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'?|\\"(?:(?!\\").)*(?:\\")?/sy;
const BARE = { '=': /[^\s&"<>]*/y, ':': /(?:(?:Bearer|Basic|Token) )?[^\s,"'<>}\]]*/y };
const TELLS_NOTHING = /^(true|false|null|undefined|\\?["']\\?["']|\[\]|\{\}|)$/;
const SENTENCE = /^\W{0,3}(?!Bearer |Basic |Token )\p{L}+ \p{Ll}+\b/u;

/** `sent` is what goes to a site. In `received`, a sentence under a credential's name is a message about it. */
export type Direction = 'sent' | 'received';

export function isCredentialName(name: string, direction: Direction): boolean {
  const spaced = name.replace(/%5[bd]/gi, ' ').replace(/([a-z])([A-Z])/g, '$1 $2');
  const words = spaced.toLowerCase().match(/[a-z\d]+/g) ?? [];
  return (
    CREDENTIAL_PART.test(words.join('')) ||
    words.some((word) => CREDENTIAL_WORD.test(word)) ||
    (direction === 'sent' && words.length === 1 && SENT_CREDENTIAL_WORD.test(words.join('')))
  );
}

function matchAt(pattern: RegExp, text: string, index: number): string {
  pattern.lastIndex = index;
  return pattern.exec(text)?.[0] ?? '';
}

function bracketed(text: string, start: number): string {
  let depth = 0;
  for (let index = start; index < text.length; index++) {
    const character = text.charAt(index);
    if (character === '"' || character === '\\') index += Math.max(1, matchAt(QUOTED, text, index).length) - 1;
    else if ('[{'.includes(character)) depth++;
    else if (']}'.includes(character) && --depth === 0) return text.slice(start, index + 1);
  }
  return text.slice(start);
}

/** The values that stand under a credential's name, in order. */
function* labelledValues(text: string, direction: Direction): Generator<{ index: number; value: string }> {
  let end = 0;
  for (const { 0: label, 1: name = '', 3: sign, index: start } of text.matchAll(LABEL)) {
    if (start < end || !isCredentialName(name, sign === '=' ? 'sent' : direction)) continue;
    const index = start + label.length;
    const value =
      sign === ':' && /[[{]/.test(text.charAt(index))
        ? bracketed(text, index)
        : matchAt(QUOTED, text, index) || matchAt(BARE[sign === '=' ? '=' : ':'], text, index);
    const isMessage = direction === 'received' && sign === ':' && SENTENCE.test(text.slice(index, index + 60));
    if (isMessage || TELLS_NOTHING.test(value)) continue;
    end = index + value.length;
    yield { index, value };
  }
}

function maskLabelled(text: string, direction: Direction): string {
  let masked = '';
  let end = 0;
  for (const { index, value } of labelledValues(text, direction)) {
    const quote = /^\\?["']/.exec(value)?.[0] ?? '';
    masked += text.slice(end, index) + quote + MASK + quote;
    end = index + value.length;
  }
  return masked + text.slice(end);
}

/** Other ways to name a value: an address inside an address, HTML fields, XML elements, and `{"name": …, "value": …}`. */
function maskPaired(text: string, direction: Direction): string {
  const named = (name: string) => isCredentialName(name, direction);
  return text
    .replace(/(?<=%3F|%26)([\w.-]{1,80})%3D(?:(?!%26)[^\s&"<>])*/gi, (all, name: string) =>
      isCredentialName(name, 'sent') ? `${name}%3D${MASK}` : all,
    )
    .replace(/<(?:input|meta)\b[^<>]*/gi, (tag) =>
      [...tag.matchAll(/\b(?:name|id|type|autocomplete)=["']?([^\s"']+)/gi)].some(([, name = '']) => named(name))
        ? tag.replace(/\b(value|content)=("[^"]*"?|'[^']*'?|\S+)/gi, `$1="${MASK}"`)
        : tag,
    )
    .replace(/(<([\w:.-]{1,80})(?: [^<>]{0,200})?>)[^<]+(?=<\/)/g, (all, tag: string, name: string) =>
      named(name) ? tag + MASK : all,
    )
    .replace(/("(?:name|id)": ?"([^"]{1,80})",\s*"value": ?)"(?:[^"\\]|\\.)*"/g, (all, head: string, name: string) =>
      named(name) ? `${head}"${MASK}"` : all,
    );
}

/** `known` are values to mask wherever they stand. */
export function redact(text: string, direction: Direction, known: string[] = []): string {
  const byName = maskLabelled(maskPaired(maskSecrets(text, known), direction), direction);
  return SHAPES.reduce((masked, shape) => masked.replace(shape, MASK), byName);
}

/** The credentials in what was sent, which the answer may repeat under any name. */
export function credentialsIn(sent: string): string[] {
  const values = [...labelledValues(sent, 'sent')].flatMap(({ value }) => {
    const plain = value.replace(/^\\?["']|\\?["']$|^(Bearer|Basic|Token) /g, '');
    return [plain, new URLSearchParams(`v=${plain}`).get('v') ?? plain];
  });
  return [...new Set(values)].filter(({ length }) => length >= 4 && length <= 500).slice(0, 50);
}
