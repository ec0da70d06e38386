// Hears of a submit that the page's script makes, in time to stop it with the page still there.
import { judgeAddress } from '#shared/policy/addresses';
import { judgeClick } from '#shared/policy/clicks';
import { HARMLESS, type Verdict } from '#shared/policy/facts';
import { judgeRequest } from '#shared/policy/requests';
import { clickInPage } from '../act/synthetic';
import { inOnePass } from '../dom/pass';
import { matchesCss } from '../dom/tree';
import type { Step } from './commit';
import { bareSubmitFacts, controlFacts } from './facts';
import { BUTTON, FIELD } from './fields';
import { formOf, submissionOf } from './forms';
import { changesHarmlessly, judgePress } from './judge';
import { causeOf, requestOf, SCRIPT_REQUEST, SCRIPT_SUBMIT, settleKeptRequests } from './script-requests';

export interface Submit {
  verdict: Verdict;
  /** It was made with a button other than the step's own, whose label therefore says nothing of it. */
  byOtherButton: boolean;
  posts: boolean;
  form?: HTMLFormElement;
  url?: string;
  /** Of a script's own request, and only then given. */
  body?: string;
  /** Makes it happen after all. */
  replay: () => void;
}

interface Listener {
  /** Says whether to stop it. */
  stops(submit: Submit): boolean;
  /** A form is being read out. If that is for a submit, the navigation follows in a later task. */
  preparing(): void;
}

function judgeForm(form: HTMLFormElement, submitter: Element | null, { element }: Step): Verdict {
  const submission = submissionOf(form);
  if (!submitter && submission?.method === 'get') return judgeAddress(submission.url);
  const pressed = submitter?.checkVisibility() ? submitter : undefined;
  if (
    !pressed &&
    matchesCss(element, `${FIELD}, fieldset, [role$=group], [role=option], [role=tab]`) &&
    changesHarmlessly(element)
  )
    return HARMLESS;
  return judgeClick(submitter ? controlFacts(submitter) : bareSubmitFacts(form));
}

/** Scripts often build a form, submit it and take it out again. */
function connected(form: HTMLFormElement): HTMLFormElement {
  if (!form.isConnected) document.body.append(Object.assign(form, { hidden: true }));
  return form;
}

export function listenForSubmits(step: Step, listener: Listener, signal: AbortSignal): void {
  let readOut: HTMLFormElement | undefined;
  let letThrough: HTMLFormElement | undefined;
  const offer = (event: Event, submit: Submit) => {
    if (!listener.stops(submit)) return false;
    event.preventDefault();
    event.stopImmediatePropagation();
    return true;
  };

  const offerPost = (event: Event, form: HTMLFormElement) =>
    offer(event, {
      form,
      verdict: inOnePass(() => judgeForm(form, null, step)),
      byOtherButton: false,
      posts: true,
      replay: () => HTMLFormElement.prototype.submit.call(connected(form)),
    });

  const onSubmit = (event: Event) => {
    const form = event.target;
    if (!(form instanceof HTMLFormElement) || form === letThrough) return;
    const submitter = event instanceof SubmitEvent ? event.submitter : null;
    const submission = submissionOf(form, submitter ?? undefined);
    if (!submission) return;
    const stopped = offer(event, {
      form,
      verdict: inOnePass(() => judgeForm(form, submitter, step)),
      byOtherButton:
        submitter !== null &&
        submitter !== step.element &&
        !matchesCss(step.element, FIELD) &&
        submitter.checkVisibility(),
      posts: submission.method === 'post',
      replay: () => HTMLFormElement.prototype.requestSubmit.call(connected(form), submitter),
    });
    if (!stopped) letThrough = form;
  };

  // `form.submit()` fires no submit event, but it does read out the form and then navigate.
  const onFormData = ({ target }: Event) => {
    if (target instanceof HTMLFormElement) readOut = target;
    listener.preparing();
  };

  const onNavigate = (event: NavigateEvent) => {
    const { url, sameDocument } = event.destination;
    if (sameDocument || !event.cancelable || event.navigationType === 'traverse' || (readOut && readOut === letThrough))
      return;
    const form = event.formData ? (readOut ?? formOf(step.element)) : undefined;
    if (!event.formData) {
      offer(event, {
        url,
        verdict: judgeAddress(url),
        byOtherButton: true,
        posts: false,
        replay: () => location.assign(url),
      });
    } else if (form) offerPost(event, form);
  };

  const onScriptSubmit = (event: Event) => {
    const form = event.target;
    if (form instanceof HTMLFormElement && form !== letThrough && submissionOf(form)?.method === 'post')
      offerPost(event, form);
  };

  const onScriptRequest = (event: Event) => {
    const request = requestOf(event);
    const verdict = inOnePass(() => judgeRequest(request, causeOf(step, request)));
    const { url, body } = request;
    offer(event, { url, body, verdict, byOtherButton: false, posts: false, replay: () => settleKeptRequests('send') });
  };

  // A key handler often sends by clicking the Send button.
  const onClick = (event: Event) => {
    const button = event.composedPath().find((target) => target instanceof Element && matchesCss(target, BUTTON));
    if (!(button instanceof Element) || button === step.element) return;
    const { verdict } = inOnePass(() => judgePress(button));
    offer(event, {
      form: formOf(button),
      verdict,
      byOtherButton: true,
      posts: false,
      replay: () => clickInPage(button),
    });
  };

  const options = { capture: true, signal };
  // Form events do not leave their shadow root.
  const roots = [step.element, formOf(step.element)]
    .map((part) => part?.getRootNode())
    .filter((root) => root instanceof ShadowRoot);
  for (const target of new Set([window, ...roots])) {
    target.addEventListener('submit', onSubmit, options);
    target.addEventListener(SCRIPT_SUBMIT, onScriptSubmit, options);
    target.addEventListener('formdata', onFormData, options);
    if (step.intent.kind === 'press' || step.intent.kind === 'type') target.addEventListener('click', onClick, options);
  }
  addEventListener(SCRIPT_REQUEST, onScriptRequest, { signal });
  window.navigation?.addEventListener('navigate', onNavigate, { signal });
}
