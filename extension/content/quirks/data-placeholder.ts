// Rich-text editors (Quill, TipTap) keep their placeholder in `data-placeholder`, and draw it with a style sheet.

export function placeholderInData(field: Element): string {
  const holder = field.hasAttribute('data-placeholder') ? field : field.querySelector('[data-placeholder]');
  return holder?.getAttribute('data-placeholder') ?? '';
}
