// A step that looks harmless may make the page's script press another button or submit a form. What that button or
// form says is then evidence on the request that follows.
import { judgeAddress } from '#shared/policy/addresses';
import { judgeClick } from '#shared/policy/clicks';
import { HARMLESS, type Ruling, type Signal, signalOfCommit } from '#shared/policy/signals';
import { FIELD } from '../dom/field-kinds';
import { inOnePass } from '../dom/pass';
import { matchesCss } from '../dom/tree';
import type { Step } from './commit';
import { bareSubmitFacts, controlFacts } from './facts';
import { BUTTON } from './fields';
import { formOf, submissionOf } from './forms';
import { changesHarmlessly, judgePress } from './judge';
import { noteFormData } from './navigations';

export function judgeFormSent(form: HTMLFormElement, { element }: Step, submitter?: Element | null): Ruling {
  const submission = submissionOf(form);
  if (!submitter && submission?.method === 'get') return judgeAddress(submission.url);
  const isChoice = matchesCss(element, `${FIELD}, fieldset, [role$=group], [role=option], [role=tab]`);
  if (!submitter?.checkVisibility() && isChoice && changesHarmlessly(element)) return HARMLESS;
  const ruling = judgeClick(submitter ? controlFacts(submitter) : bareSubmitFacts(form));
  return ruling.kind === 'commit' ? { ...ruling, why: 'that is the script submitting a form' } : ruling;
}

export function listenForSubmits(
  step: Step & { isHarmless: boolean },
  onCommit: (evidence: Signal) => void,
  signal: AbortSignal,
): void {
  const { element, intent, isHarmless } = step;
  let submitter: Element | null = null;
  const report = (judge: () => Ruling) => {
    const evidence = signalOfCommit(inOnePass(judge));
    if (evidence) onCommit(evidence);
  };

  const onSubmit = (event: Event) => {
    const form = event.target;
    submitter = event instanceof SubmitEvent ? event.submitter : null;
    const isByOtherButton =
      submitter && submitter !== element && !matchesCss(element, FIELD) && submitter.checkVisibility();
    if (!(form instanceof HTMLFormElement) || !submissionOf(form) || (isHarmless && !isByOtherButton)) return;
    report(() => judgeFormSent(form, step, submitter));
  };
  // A key handler often sends by clicking the Send button.
  const onClick = (event: Event) => {
    const button = event.composedPath().find((target) => target instanceof Element && matchesCss(target, BUTTON));
    if (!(button instanceof Element) || button === element) return;
    report(() => {
      const { ruling } = judgePress(button);
      return ruling.kind === 'commit' ? { ...ruling, why: 'the script pressed a button that commits' } : ruling;
    });
  };

  const options = { capture: true, signal };
  // Form events do not leave their shadow root.
  const roots = [element, formOf(element)]
    .map((part) => part?.getRootNode())
    .filter((root) => root instanceof ShadowRoot);
  for (const target of new Set([window, ...roots])) {
    target.addEventListener('submit', onSubmit, options);
    target.addEventListener('formdata', (event) => noteFormData(event as FormDataEvent, submitter), options);
    if (intent.kind === 'press' || intent.kind === 'type') target.addEventListener('click', onClick, options);
  }
}
