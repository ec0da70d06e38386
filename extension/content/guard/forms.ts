// What a button, link or form would submit, and how.
import type { ChangeFacts, Submission } from '#shared/policy/facts';
import { builtIn, flatClosest, matchesCss } from '../dom/tree';

const SUBMITTER =
  'button:not([type=button i], [type=reset i], [commandfor]), input:is([type=submit i], [type=image i])';
/** Rails, Turbo and htmx turn these attributes into requests. */
const DECLARED_WRITES = ['post', 'put', 'patch', 'delete'].flatMap((method) => [`hx-${method}`, `data-hx-${method}`]);

/** A field named `action` or `elements` hides the form's own property of that name, so those are read another way. */
const attributeOf = (element: Element, name: string) => Element.prototype.getAttribute.call(element, name);

export function elementsOf(form: HTMLFormElement): Element[] {
  return [...Reflect.get(HTMLFormElement.prototype, 'elements', form)];
}

function resolve(address: string | null): string {
  return address && URL.canParse(address, document.baseURI) ? new URL(address, document.baseURI).href : location.href;
}

export function formOf(element: Element): HTMLFormElement | undefined {
  const owner =
    'form' in element && element.form instanceof HTMLFormElement ? element.form : flatClosest(element, 'form');
  return owner instanceof HTMLFormElement ? owner : undefined;
}

export function isSubmitter(element: Element): boolean {
  // A design system's button is a custom element that submits the form around it.
  const host = flatClosest(
    element,
    (at) => builtIn(at, 'localName').includes('-') && at.getAttribute('type') === 'submit',
  );
  const isNative = matchesCss(element, SUBMITTER) && 'form' in element && element.form !== null;
  return isNative || (element.localName === 'button' && host !== undefined && formOf(host) !== undefined);
}

export function defaultButton(form: HTMLFormElement): Element | undefined {
  return (
    elementsOf(form).find((element) => matchesCss(element, SUBMITTER)) ??
    form.querySelector('[type=image], [type=submit]') ??
    undefined
  );
}

export function declaredWrite(element: Element): Submission | undefined {
  const attribute = DECLARED_WRITES.find((name) => attributeOf(element, name) !== null);
  if (attribute)
    return { method: 'post', url: resolve(attributeOf(element, attribute)), deletes: attribute.endsWith('delete') };
  const method = attributeOf(element, 'data-method') ?? attributeOf(element, 'data-turbo-method') ?? '';
  return /^(post|put|patch|delete)$/i.test(method)
    ? { method: 'post', url: resolve(attributeOf(element, 'href')), deletes: /delete/i.test(method) }
    : undefined;
}

/** The address that a GET form opens. Not from `FormData`, whose making the page would hear of. */
function withQuery(url: string, form: HTMLFormElement, submitter?: Element): string {
  const address = new URL(url);
  address.search = '';
  for (const element of elementsOf(form)) {
    const name = element.getAttribute('name');
    const isSent = element === submitter || matchesCss(element, 'select, :checked, [type=hidden]');
    if (name && isSent && 'value' in element) address.searchParams.append(name, String(element.value));
  }
  return address.href;
}

/** Nothing for a form that only closes its dialog. */
export function submissionOf(form: HTMLFormElement, submitter?: Element): Submission | undefined {
  const method = (submitter?.getAttribute('formmethod') ?? attributeOf(form, 'method'))?.toLowerCase();
  const action = submitter?.getAttribute('formaction') ?? attributeOf(form, 'action');
  if (method === 'dialog') return undefined;
  const deletes = elementsOf(form).some((field) => matchesCss(field, '[name=_method][value=delete i]'));
  if (method === 'post') return { method, url: resolve(action), deletes };
  const isScripted =
    !method &&
    /^(#?|javascript:.*)$/i.test(action ?? '') &&
    (form.hasAttribute('onsubmit') || !form.querySelector('[name]'));
  return (
    declaredWrite(form) ?? { method: isScripted ? 'script' : 'get', url: withQuery(resolve(action), form, submitter) }
  );
}

/** What the markup itself says that changing this field does. Other scripts are judged by what they send. */
export function wiringOf(field: Element): ChangeFacts['wiring'] {
  const form = formOf(field);
  const names = matchesCss(field, 'select, input:not([type=checkbox], [type=radio])')
    ? ['onchange']
    : ['onchange', 'onclick'];
  const code = [...names.map((name) => field.getAttribute(name)), form && attributeOf(form, 'onchange')].join(';');
  const submits = /(\.|\brequest|^)submit\s*\(/i.test(code) && !/\bif\b|&&|\?[^.]/.test(code);
  if (submits && form && submissionOf(form)?.method === 'post') return 'submits';
  return declaredWrite(field) || /["'](post|put|patch|delete)["']|\.post\(/i.test(code) ? 'writes' : undefined;
}

/** A POST form with no button to press can only be submitted by a script. */
export function onlyScriptSubmits(form: HTMLFormElement): boolean {
  return submissionOf(form)?.method === 'post' && !defaultButton(form)?.checkVisibility();
}

/** Whether a control, or the form around it, may send into another window or frame. */
export function opensWindow(control: Element): boolean {
  const form = formOf(control);
  const isAimed = (part: Element) =>
    matchesCss(part, '[target], [formtarget]') ||
    ['onclick', 'onsubmit'].some((name) => /\.target\s*=[^=]|\bopen\(/.test(attributeOf(part, name) ?? ''));
  const parts = [control, ...(form ? [form, ...elementsOf(form)] : [])];
  return document.querySelector('base[target]') !== null || parts.some(isAimed);
}

/** Its markup says so. A form with neither method nor action is mostly sent by its script. */
export function isGetForm(form: HTMLFormElement | undefined): boolean {
  return form !== undefined && matchesCss(form, '[action], [method]') && submissionOf(form)?.method === 'get';
}
