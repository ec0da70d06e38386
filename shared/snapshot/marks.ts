// Text names an element by a mark. Only the last stage of a call turns marks into refs, so a ref is handed out when
// it is first shown, and nothing that was folded or cut uses one up.

/** `tabId:frameId:documentToken:serial`. */
export type NodeId = string;

const OPEN = '\u0001';
const CLOSE = '\u0002';
const MARK = new RegExp(`${OPEN}([^${OPEN}${CLOSE}]*)${CLOSE}`, 'g');
const DELIMITER = new RegExp(`[${OPEN}${CLOSE}]`, 'g');

export function mark(node: NodeId): string {
  return OPEN + node + CLOSE;
}

export function replaceMarks(text: string, replace: (node: NodeId) => string): string {
  return text.replace(MARK, (_, node: NodeId) => replace(node));
}

/** All page text passes through this, so that a page cannot forge a mark. */
export function withoutMarks(pageText: string): string {
  return pageText.replace(DELIMITER, '');
}

export function homeOf(node: NodeId): { tabId: number; frameId: number; documentToken: string } {
  const [tabId, frameId, documentToken = ''] = node.split(':');
  return { tabId: Number(tabId), frameId: Number(frameId), documentToken };
}
