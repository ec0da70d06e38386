import { PDF_NOTE } from '#messages/documents';

/** What the frame shows, when that is a file in one of the browser's viewers, whose content no script can reach. */
export function fileNote(): string | undefined {
  const type = document.contentType;
  if (type.endsWith('/pdf')) return PDF_NOTE;
  const isPicture = type.startsWith('image/') && type !== 'image/svg+xml';
  return isPicture ? 'not read: a picture, not a web page; a screenshot shows what is in view' : undefined;
}
