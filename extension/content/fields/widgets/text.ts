import { compareText, spellingsFor } from '#shared/values/compare';
import { hasStrictValue, nativeValue } from '#shared/values/native';
import { deepActiveElement } from '../../dom/tree';
import { isTextBox, type TextBox } from '../../dom/field-kinds';
import { assign, commit, enter, flushMicrotasks, putText } from '../events';
import { readOnly } from '../failures';
import { heldIf, type Job, oneValue, REACTION_MS, type Widget, type Written } from '../widget';

/** Masks hold short values. Longer text that did not hold is inserted in one go, not typed. */
const LONGEST_TYPED = 100;

export const textBox: Widget<TextBox> = {
  matches: isTextBox,
  read: (field) => field.value,
  write: (job) => writeText(job, oneValue(job.wanted)),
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

export async function writeText(job: Job<TextBox>, wanted: string): Promise<Written> {
  if (job.field.readOnly) throw readOnly();
  // A newline typed into a single line would be Enter.
  const text = job.field instanceof HTMLInputElement ? wanted.replace(/[\r\n]+$/, '').replace(/[\r\n]+/g, ' ') : wanted;
  const judge = () => compareText(wanted, job.field.value);
  if (job.field.value === text) return { judge };

  await replaceText(job, text);
  if (judge() === 'lost') {
    for (const spelling of spellingsFor(text, job.field.value)) {
      await retype(job, spelling);
      if (judge() !== 'lost') break;
    }
  }
  if (judge() === 'lost') {
    // The field may not have been ready yet. If it was, what is left in it should come from the value as given.
    await job.driver.sleep(REACTION_MS);
    await replaceText(job, text);
  }
  commit(job.field);
  await flushMicrotasks();
  return { judge };
}

async function replaceText(job: Job<TextBox>, text: string): Promise<void> {
  enter(job.field);
  // Some fields show another text, or another element, once they have the focus.
  await flushMicrotasks();
  putText(job.field, text);
  await flushMicrotasks();
}

/** Key by key, for masks that place each character themselves. */
async function retype(job: Job<TextBox>, text: string): Promise<void> {
  const { driver } = job;
  enter(job.field);
  // Masks move the caret shortly after the focus arrives.
  await driver.settle();
  enter(job.field);
  if (deepActiveElement() !== job.field) return;
  job.field.select();
  await driver.press('Backspace');
  if (!text) return;
  await (text.length > LONGEST_TYPED || /[\r\n\t]/.test(text) ? driver.insertText(text) : driver.typeText(text));
}
