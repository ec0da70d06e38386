import type { NodeId } from '#shared/snapshot/marks';

type StorageArea = 'local' | 'session';

/** One line of an audit. `examples` are elements in the notation, of `count` in all. */
export interface Finding {
  text: string;
  count?: number;
  examples?: string[];
}

export interface Link {
  node: NodeId;
  /** Without its fragment. */
  url: string;
  labels: string[];
  /** Its markup says that following it does more than load a page. */
  acts: boolean;
}

/** What the page's own scripts would find. */
interface Environment {
  width: number;
  height: number;
  dark: boolean;
  reducedMotion: boolean;
  locale: string;
  timezone: string;
}

export interface ExtrasApi {
  readStorage(params: {
    area: StorageArea;
    key?: string;
    maxLength: number;
  }): { key: string; value: string; length: number }[];
  writeStorage(params: { area: StorageArea; key: string; value: string }): void;
  clearStorage(params: { area: StorageArea; key?: string }): void;
  readEnvironment(params: object): Environment;
  /** Leaves a function under `Symbol.for(nonce)`, in the content script's world, that gives the node or the document once. */
  lendNode(params: { nonce: string; node?: NodeId }): void;
  /** Gives the number of rules that the browser understood. */
  addStyles(params: { marker: string; css: string }): number;
  removeStyles(params: { marker: string }): void;
  /** Follows no redirect. */
  fetchAgain(params: { url: string; maxLength: number }): { status: number; text: string };
  sensitiveValues(params: object): string[];
  /** Stops drawing sensitive fields, secrets and these frames until `showPrivate`, and counts them. */
  hidePrivate(params: { frames: NodeId[] }): number;
  showPrivate(params: object): void;
  hasLibrary(params: { library: 'axe' | 'vitals' }): boolean;
  checkAccessibility(params: object): Finding[];
  measureVitals(params: object): { summary: string; findings: Finding[] };
  checkSeo(params: object): Finding[];
  listLinks(params: object): Link[];
  describeNodes(params: { nodes: NodeId[] }): string[];
}
