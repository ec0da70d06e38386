import { labelsOf } from './labels';

const SECRET_AUTOCOMPLETE = /\b(?:(?:current|new)-password|one-time-code|cc-number|cc-csc)\b/i;
const SECRET_WORDS =
  /\b(?:pass ?(?:word|wd|code|phrase)|pwd|pin(?! ?code)|[ht]?otp|[2m]fa|cv[vcn]2?|csc|(?:card|cc) ?(?:number|num|no)|(?:one ?time|verification|security|authentication|sms) ?code)\b/i;
const SECRET_WORDS_ABROAD = new RegExp(
  [
    'kennwort|passwort|wachtwoord|mot de passe|contraseña|\\bsenha|palavra passe|hasło|şifre|parola|kata sandi|mật khẩu',
    'пароль|密码|密碼|パスワード|暗証番号|비밀번호|كلمة (?:المرور|السر)|पासवर्ड|รหัสผ่าน',
    'kartennummer|kaartnummer|num[ée]ro (?:de (?:la )?|della )cart[ea]|número d[eo] (?:la )?(?:tarjeta|cartão)|numer karty',
    'kart numarası|nomor kartu|số thẻ|номер карт|卡号|卡號|カード番号|카드 ?번호|رقم البطاقة',
    '(?:bestätigungs|sicherheits|einmal|verificatie)code|code de (?:vérification|sécurité)|codice di (?:verifica|sicurezza)',
    'código de (?:verifica|segur)|kod weryfikacyjny|doğrulama kodu|kode verifikasi|mã xác (?:minh|thực)',
    'код (?:подтверждения|підтвердження)|验证码|驗證碼|(?:認証|確認)コード|인증 ?번호|رمز التحقق',
  ].join('|'),
  'iu',
);
const NO_TEXT = /^(?:checkbox|radio|button|submit|reset|image|file|range|color)$/;

const sensitive = new WeakSet<Element>();
/** Some "show password" toggles swap the input for a new one, which only its value gives away. */
const secretValues = new Set<string>();
const MIN_SECRET_LENGTH = 6;
const MAX_ECHOES = 20;

/** What sensitive fields have held, for masking where a page writes it out. A plain word would be masked all over. */
export function sensitiveValues(): string[] {
  return [...secretValues].filter((value) => /\d|\p{Ll}\p{Lu}|[!#$%&*?@^_]\S/u.test(value)).slice(-MAX_ECHOES);
}

export function markSensitive(element: Element): void {
  sensitive.add(element);
}

/** Whether the element's value is a password, a card number or a one-time code. Once so, always so. */
export function isSensitive(element: Element): boolean {
  if (element instanceof HTMLTextAreaElement && isCardNumber(element.value)) return true;
  if (!(element instanceof HTMLInputElement)) return sensitive.has(element);
  if (!sensitive.has(element) && !looksSecret(element)) return false;
  sensitive.add(element);
  if (element.value.length >= MIN_SECRET_LENGTH) secretValues.add(element.value);
  return true;
}

function looksSecret(input: HTMLInputElement): boolean {
  if (input.type === 'password') return true;
  if (NO_TEXT.test(input.type)) return false;
  if (SECRET_AUTOCOMPLETE.test(input.getAttribute('autocomplete') ?? '')) return true;
  if (secretValues.has(input.value) || isCardNumber(input.value) || isCodeBox(input)) return true;
  const labels = labelsOf(input).map((label) => label.textContent);
  const hints = [input.name, input.id, input.getAttribute('aria-label'), input.placeholder, ...labels].join(' , ');
  if (SECRET_WORDS.test(hints.replace(/([a-z])([A-Z])/g, '$1 $2').replace(/[_-]/g, ' '))) return true;
  if (SECRET_WORDS_ABROAD.test(hints)) return true;
  return /disc|circle|square/.test(getComputedStyle(input).getPropertyValue('-webkit-text-security'));
}

/** One of a row of single-character boxes. */
function isCodeBox(input: HTMLInputElement): boolean {
  const row = input.maxLength === 1 ? (input.parentElement?.parentElement ?? input.parentElement) : null;
  return !!row && row.querySelectorAll('input[maxlength="1"]').length >= 4;
}

/** https://en.wikipedia.org/wiki/Luhn_algorithm */
function isCardNumber(value: string): boolean {
  const digits = value.length <= 24 ? value.replace(/[ -]/g, '') : '';
  if (!/^[2-6]\d{13,18}$/.test(digits)) return false;
  const sum = digits
    .split('')
    .reverse()
    .map((digit, place) => Number(digit) * (1 + (place % 2)))
    .reduce((total, value) => total + (value > 9 ? value - 9 : value), 0);
  return sum % 10 === 0;
}
