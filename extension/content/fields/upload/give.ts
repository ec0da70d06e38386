// Hands files to a file input, to whatever opens a chooser, or to a drop zone.
import type { SetResult } from '#messages/fields';
import { PillionError } from '#shared/protocol/errors';
import type { NodeId } from '#shared/snapshot/marks';
import { quote } from '#shared/snapshot/notation';
import { isAccepted } from '#shared/values/accept';
import { centreOf } from '../../act/synthetic';
import { elementOf } from '../../dom/registry';
import { allRoots, matchesCss } from '../../dom/tree';
import { BUTTON, fieldsIn, findAll, isSettable, leavesOnClick, lineage } from '../elements';
import { clickForReal, fire, nextTask, soon } from '../events';
import { checkReachable } from '../set';
import { REACTION_MS } from '../widget';
import { takeStagedFiles } from './staging';
import type { FieldDriver } from '../field-driver';

const FILE_INPUT = 'input[type=file]';
/** How far up from a caption its file input may be. */
const REACH = 3;

export async function giveFiles(node: NodeId, chooserEvent: string, driver: FieldDriver): Promise<SetResult> {
  try {
    const files = takeStagedFiles();
    const target = elementOf(node);
    await checkReachable({ field: target, driver, patienceMs: REACTION_MS });
    if (await deliver(target, files, chooserEvent, driver)) return {};
    throw new PillionError(
      'rejected',
      'That is no file input, opened no chooser and gave no sign of taking a drop. Give the button or zone that takes files.',
    );
  } finally {
    dispatchEvent(new Event(`${chooserEvent}-end`));
  }
}

async function deliver(target: Element, files: File[], chooserEvent: string, driver: FieldDriver): Promise<boolean> {
  const own = target instanceof HTMLLabelElement && target.control ? target.control : target;
  const [input, other] = matchesCss(own, FILE_INPUT) ? [own] : findAll(own, FILE_INPUT);
  if (!other && isFileInput(input)) return fillInput(input, files);
  if (files.length === 0)
    throw new PillionError('bad_args', 'Only a file input can be emptied. Give at least one file.');

  const mayClick = !leavesOnClick(target) && !isSettable(target);
  const choose = async (click: () => unknown) => mayClick && catchChooser(files, chooserEvent, driver, click);
  // Only a real click can open the system's chooser if the trap misses it, so that comes last.
  return (
    (await choose(() => driver.clickInPage(target))) ||
    (!matchesCss(target, BUTTON) && (await drop(target, files, driver))) ||
    (await choose(() => clickForReal(driver, target))) ||
    fillInputBeside(target, files) ||
    (matchesCss(target, BUTTON) && drop(target, files, driver))
  );
}

function isFileInput(target: EventTarget | null | undefined): target is HTMLInputElement {
  return target instanceof HTMLInputElement && target.type === 'file';
}

function transferOf(files: File[]): DataTransfer {
  const transfer = new DataTransfer();
  for (const file of files) transfer.items.add(file);
  return transfer;
}

/** Refuses what the browser's own chooser would not let a person pick. */
function checkChoice(input: HTMLInputElement, files: File[]): void {
  if (input.disabled) throw new PillionError('disabled', 'The file input is disabled. Nothing was uploaded.');
  if (files.length > 1 && !input.multiple) {
    throw new PillionError('rejected', 'The field takes one file at a time. Nothing was uploaded.');
  }
  const unfit = files.find((file) => !isAccepted(file, input.accept));
  if (unfit)
    throw new PillionError(
      'rejected',
      `The field takes ${quote(input.accept)}, which ${unfit.name} is not. Nothing was uploaded.`,
    );
}

/** Pages empty the input once they have the files, so it is read back before they are told. */
function fillInput(input: HTMLInputElement, files: File[]): boolean {
  checkChoice(input, files);
  input.files = transferOf(files).files;
  const holds = input.files?.length === files.length;
  fire(input, 'input', 'change');
  return holds;
}

function fillInputBeside(caption: Element, files: File[]): boolean {
  const row = lineage(caption, REACH).find((outer) => findAll(outer, FILE_INPUT).length > 0);
  const [input, other] = row ? findAll(row, FILE_INPUT) : [];
  return row !== undefined && !other && fieldsIn(row).length === 0 && isFileInput(input) && fillInput(input, files);
}

async function catchChooser(
  files: File[],
  chooserEvent: string,
  driver: FieldDriver,
  click: () => unknown,
): Promise<boolean> {
  let caught: HTMLInputElement | undefined;
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  const hear = (event: Event) => {
    const input = event instanceof FocusEvent ? event.relatedTarget : event.composedPath()[0];
    if (!isFileInput(input)) return;
    event.preventDefault();
    caught ??= input;
  };
  addEventListener(chooserEvent, hear, options);
  for (const root of allRoots()) root.addEventListener('click', hear, options);
  try {
    await click();
    if (!(await soon(driver, () => caught !== undefined))) await driver.settle();
  } finally {
    listening.abort();
  }
  // By now the page has had time to listen for `change`, which some do only after the click.
  return caught !== undefined && fillInput(caught, files);
}

/** A zone takes a drop by cancelling it. Many pages cancel every stray drop too, so there it must show as well. */
async function drop(zone: Element, files: File[], driver: FieldDriver): Promise<boolean> {
  zone.scrollIntoView({ block: 'nearest', behavior: 'instant' });
  const dataTransfer = transferOf(files);
  const { x: clientX, y: clientY } = centreOf(zone);
  const isCancelled = (type: string) =>
    !zone.dispatchEvent(
      new DragEvent(type, { clientX, clientY, dataTransfer, bubbles: true, cancelable: true, composed: true }),
    );

  const markup = document.body.innerHTML;
  isCancelled('dragenter');
  await nextTask();
  isCancelled('dragover');
  let isLeftToPage = false;
  const notice = (event: Event) => {
    isLeftToPage = !event.defaultPrevented;
  };
  document.body.addEventListener('drop', notice);
  const isTaken = isCancelled('drop');
  document.body.removeEventListener('drop', notice);
  if (isTaken && !isLeftToPage) return true;

  isCancelled('dragleave');
  return isTaken && soon(driver, () => document.body.innerHTML !== markup);
}
