import { compareText, spellingsFor } from '#shared/values/compare';
import { hasStrictValue, nativeValue } from '#shared/values/native';
import { dialCodeIn, withDialCode } from '#shared/values/phones';
import { nameOf } from '../../dom/names';
import { isSensitive } from '../../dom/sensitive';
import { matchesCss } from '../../dom/tree';
import { isTextBox, type TextBox } from '../../dom/field-kinds';
import { assign, commit, enter, flushMicrotasks, putText, sendKey, soon } from '../events';
import { readOnly } from '../failures';
import { heldIf, type Job, oneValue, REACTION_MS, TAKEN_AND_EMPTIED, type Widget, type Written } from '../widget';
import { hasFocus, type Way } from '../field-driver';
import { opensList } from '../popup/opens-list';

/** Masks hold short values. Longer text that did not hold is inserted in one go, not typed. */
const LONGEST_TYPED = 100;

export const textBox: Widget<TextBox> = {
  matches: isTextBox,
  read: (field) => field.value,
  async write(job) {
    const before = job.field.value;
    const written = await writeText(job, oneValue(job.wanted));
    if (job.field.ariaExpanded !== 'true' || !opensList(job.field)) return written;
    // It has turned out to search a list, and text in a search box is no choice.
    putText(job.field, before);
    return job.setInner(job.field);
  },
};

/** Dates, times, numbers and colours: the browser takes one spelling of each, and ignores typed text. */
export const strictInput: Widget<HTMLInputElement> = {
  matches: (field) => field instanceof HTMLInputElement && hasStrictValue(field.type) && field.type !== 'range',
  read: (field) => field.value,
  async write(job) {
    const { field } = job;
    if (field.readOnly) throw readOnly();
    const value = nativeValue(field.type, oneValue(job.wanted));
    assign(field, () => {
      field.value = value;
    });
    await flushMicrotasks();
    const isSameNumber = () => field.type === 'number' && value !== '' && job.field.valueAsNumber === Number(value);
    return { judge: () => heldIf(job.field.value === value || isSameNumber()) };
  },
};

export async function writeText(job: Job<TextBox>, given: string): Promise<Written> {
  if (job.field.readOnly) throw readOnly();
  const { driver } = job;
  // A newline typed into a single line would be Enter.
  const oneLine =
    job.field instanceof HTMLInputElement ? given.replace(/[\r\n]+$/, '').replace(/[\r\n]+/g, ' ') : given;
  if (job.field.value === oneLine) return { judge: () => compareText(given, job.field.value) };

  await focusAndWait(job);
  const code = isForPhones(job.field) && oneLine ? dialCodeIn(job.field.value) : undefined;
  const text = code ? withDialCode(oneLine, code) : oneLine;
  const judge = () => {
    const likeness = compareText(code ? text : given, job.field.value);
    return likeness === 'same' && job.field.value !== given.replace(/\r\n?/g, '\n') ? 'reformatted' : likeness;
  };
  const twin = hiddenTwinOf(job.field);
  const since = Date.now();
  let isLeft = false;
  function* ways(): Generator<Way> {
    yield () => {
      const wasEmpty = job.field.value === '';
      if (!takesKeysItself(job.field, text)) return replaceText(job, text);
      // The key that found this out may have been taken as the first of the text.
      return wasEmpty && job.field.value !== '' && driver.keysTo(job.field).typeText(text.slice(1));
    };
    for (const spelling of spellingsFor(text, job.field.value)) yield () => retype(job, spelling);
    // The field may not have been ready yet. If it was, what is left in it should come from the value as given.
    yield () => driver.sleep(REACTION_MS).then(() => replaceText(job, text));
  }
  const shows = () => judge() !== 'lost' || !job.field.isConnected;
  // A field may show what a script has put there, and go back to its own value when it is left.
  const holds = await driver.tryInTurn(ways(), async () => {
    if (!shows()) return false;
    if (hasFocus(job.field) || !isLeft) commit(job.field);
    isLeft = true;
    await flushMicrotasks();
    return shows();
  });
  if (!holds && hasFocus(job.field)) commit(job.field);
  if (
    holds &&
    twin?.isBehind() &&
    !(await soon(driver, () => !twin.isBehind(), 60)) &&
    !(await driver.hasEffect(since))
  ) {
    await retype(job, text);
    commit(job.field);
  }

  // A field for a code sends it on the last character, and is ready for the next.
  const isEmptied = () => text !== '' && job.field.value === '';
  const isTaken = isEmptied() && isForCodes(job.field, text) && (await driver.hasEffect(since));
  return isTaken ? { judge: () => 'same', note: TAKEN_AND_EMPTIED } : { judge };
}

function isForPhones(field: TextBox): boolean {
  return field instanceof HTMLInputElement && /^(tel|text)$/.test(field.type);
}

function isForCodes(field: TextBox, text: string): boolean {
  return /^[\w -]{4,40}$/.test(text) && /\d/.test(text) && (isSensitive(field) || /code|scan|pin/i.test(nameOf(field)));
}

/** A field that cancels a character's key puts the character in by itself, and may know of no other input. */
function takesKeysItself(field: TextBox, text: string): boolean {
  const key = text.charAt(0);
  if (!/[a-z\d]/i.test(key) || text.length > LONGEST_TYPED || /\t/.test(text) || field instanceof HTMLTextAreaElement)
    return false;
  return !sendKey(field, 'keydown', key) || !sendKey(field, 'keypress', key);
}

/** A hidden input right beside the box, which a script keeps in step with it and which the form sends in its place. */
function hiddenTwinOf(field: TextBox): { isBehind(): boolean } | undefined {
  const own = field.closest('label') ?? field;
  const twin = [own.nextElementSibling, own.previousElementSibling].find((near) =>
    matchesCss(near, 'input[type=hidden]'),
  );
  if (!(twin instanceof HTMLInputElement) || field.name) return undefined;
  const before = twin.value;
  return compareText(before, field.value) === 'lost'
    ? undefined
    : { isBehind: () => twin.value === before && compareText(before, field.value) === 'lost' };
}

async function focusAndWait(job: Job<TextBox>): Promise<void> {
  enter(job.field);
  // Some fields show another text, or another element, once they have the focus.
  await flushMicrotasks();
}

async function replaceText(job: Job<TextBox>, text: string): Promise<void> {
  await focusAndWait(job);
  putText(job.field, text);
  await flushMicrotasks();
}

/** Key by key, for masks that place each character themselves. */
async function retype(job: Job<TextBox>, text: string): Promise<boolean> {
  enter(job.field);
  // Masks move the caret shortly after the focus arrives.
  await job.driver.settle();
  enter(job.field);
  if (!hasFocus(job.field)) return false;
  const keys = job.driver.keysTo(job.field);
  job.field.select();
  // In an empty box, Backspace may take away the tag or the digit before it.
  for (let length = Infinity; job.field.value && job.field.value.length < length; ) {
    length = job.field.value.length;
    await keys.press('Backspace');
    // A field that keeps its own text takes away one character a key, whatever is selected.
    if (job.field.value.length < length - 2) break;
  }
  if (!text) return true;
  // A mask may keep a country's code in place, whatever is deleted.
  const kept = /^\+\d*/.exec(job.field.value)?.[0] ?? '';
  const rest = text.startsWith(kept) ? text.slice(kept.length) : text;
  await (rest.length > LONGEST_TYPED || /[\r\n\t]/.test(rest) ? keys.insertText(rest) : keys.typeText(rest));
  return true;
}
