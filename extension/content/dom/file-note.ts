const KINDS = new Map([
  ['application/pdf', 'a PDF document'],
  ['image', 'a picture'],
]);

/** What the frame shows, when that is a file in one of the browser's viewers, whose content no script can reach. */
export function fileNote(): string | undefined {
  const type = document.contentType;
  const kind = type === 'image/svg+xml' ? undefined : (KINDS.get(type) ?? KINDS.get(type.replace(/\/.*/, '')));
  return kind && `not read: ${kind}, not a web page; a screenshot shows what is in view`;
}
