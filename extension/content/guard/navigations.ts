// Remembers the form that the page last sent, so that a navigation which the guard has stopped can be made again.

interface SentForm {
  form: HTMLFormElement;
  /** The page's own listeners may still add to it. */
  data: FormData;
  target: string;
  enctype: string;
  isRepeat: boolean;
}

let sent: SentForm | undefined;
let repeating: HTMLFormElement | undefined;
/** Forms that are aimed at their own frame for now, with the targets that they had. */
const targets = new WeakMap<HTMLFormElement, string>();

const attributeOf = (element: Element, name: string) => Element.prototype.getAttribute.call(element, name);

export function lastFormSent(): SentForm | undefined {
  return sent;
}

/** `form.submit()` fires no submit event, but it does read the form out. */
export function noteFormData({ target: form, formData: data }: FormDataEvent, submitter?: Element | null): void {
  if (!(form instanceof HTMLFormElement)) return;
  const setting = (name: string) => submitter?.getAttribute(`form${name}`) ?? attributeOf(form, name) ?? '';
  const target = targets.get(form) ?? setting('target');
  sent = { form, data, target, enctype: setting('enctype'), isRepeat: form === repeating };
}

/** A new window's first request leaves before the debugger is there, so until the signal the form is aimed here. */
export function aimHere(form: HTMLFormElement, until: AbortSignal): void {
  const target = attributeOf(form, 'target');
  if (!target || /^_(self|top|parent)$/.test(target) || document.getElementsByName(target).length > 0) return;
  targets.set(form, target);
  form.setAttribute('target', '_self');
  until.addEventListener('abort', () => {
    targets.delete(form);
    form.setAttribute('target', target);
  });
}

function fieldFor([name, value]: [string, FormDataEntryValue]): Element {
  if (typeof value === 'string') return Object.assign(document.createElement('textarea'), { name, value });
  const chosen = new DataTransfer();
  if (value.name) chosen.items.add(value);
  return Object.assign(document.createElement('input'), { type: 'file', name, files: chosen.files });
}

/** A copy is sent, since the page may have changed or removed its own form. Says whether there was one to send. */
export function repeatNavigation({ method, url }: { method: string; url: string }): boolean {
  if (method === 'GET') location.assign(url);
  else if (sent) {
    const { data, target, enctype } = sent;
    repeating = Object.assign(document.createElement('form'), { method, action: url, target, enctype, hidden: true });
    repeating.append(...[...data].map(fieldFor));
    Node.prototype.appendChild.call(document.documentElement, repeating);
    HTMLFormElement.prototype.submit.call(repeating);
    Element.prototype.remove.call(repeating);
  }
  return method === 'GET' || sent !== undefined;
}
