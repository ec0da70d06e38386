import { PillionError } from '#shared/protocol/errors';
import { homeOf, type NodeId } from '#shared/snapshot/marks';

/** Past this the refs shown longest ago go stale, which bounds memory on a page that never stops changing. */
const REFS_KEPT = 30_000;

const DOCUMENTS_KEPT = 50;
/** A page's refs are forgotten once this many later pages have been shown in its tab. */
const REFS_OUTLAST_DOCUMENTS = 2;

/** One client's refs. A number is never given out twice. */
export class Refs {
  highest = 0;
  /** Counts changes, so that an unchanged table is not saved again. */
  revision = 0;
  readonly #nodes = new Map<number, NodeId>();
  /** In the order last shown. */
  readonly #numbers = new Map<NodeId, number>();
  /** By tab, the tokens of its latest top documents, the current one last. */
  readonly #topDocuments = new Map<number, string[]>();

  constructor(entries: [number, NodeId][] = []) {
    for (const [number, node] of entries) this.#add(number, node);
  }

  refFor(node: NodeId): string {
    const known = this.#numbers.get(node);
    if (known === undefined) this.#forgetReplacedDocument(node);
    else this.#numbers.delete(node);
    const number = known ?? ++this.highest;
    this.#add(number, node);
    if (known === undefined) this.revision++;
    const [oldest] = this.#numbers.size > REFS_KEPT ? this.#numbers : [];
    if (oldest) this.#remove(...oldest);
    return `e${number}`;
  }

  nodeOf(ref: string): NodeId {
    const number = Number(ref.slice(1));
    const node = this.#nodes.get(number);
    if (node) return node;
    if (number > this.highest || number === 0) {
      throw new PillionError(
        'not_found',
        `${ref} has not been shown. Take a snapshot for refs, or write text=${ref} for that text.`,
      );
    }
    throw new PillionError(
      'stale_ref',
      `${ref} was on a page that is gone. Nothing was done with it; take a snapshot for fresh refs.`,
    );
  }

  tabIdOf(ref: string): number | undefined {
    const node = this.#nodes.get(Number(ref.slice(1)));
    return node === undefined ? undefined : homeOf(node).tabId;
  }

  forgetTab(tabId: number): void {
    this.#topDocuments.delete(tabId);
    this.#removeAll(`${tabId}:`);
  }

  entries(): [number, NodeId][] {
    return [...this.#nodes];
  }

  #forgetReplacedDocument(node: NodeId): void {
    const { tabId, frameId, documentToken } = homeOf(node);
    if (frameId !== 0) return;
    const tokens = this.#topDocuments.get(tabId) ?? [];
    // A cursor or a note can still name an element of an earlier page, which does not make that page the current one.
    if (tokens.includes(documentToken)) return;
    this.#topDocuments.set(tabId, [...tokens, documentToken].slice(-DOCUMENTS_KEPT));
    const replaced = tokens.at(-REFS_OUTLAST_DOCUMENTS);
    if (replaced) this.#removeAll(`${tabId}:0:${replaced}:`);
  }

  #add(number: number, node: NodeId): void {
    this.#nodes.set(number, node);
    this.#numbers.set(node, number);
  }

  #remove(node: NodeId, number: number): void {
    this.#nodes.delete(number);
    this.#numbers.delete(node);
    this.revision++;
  }

  #removeAll(prefix: string): void {
    for (const [node, number] of this.#numbers) if (node.startsWith(prefix)) this.#remove(node, number);
  }
}
