import type { ClientIdentity, Counters } from '#shared/protocol/calls';
import { PillionError } from '#shared/protocol/errors';
import type { Settings } from '#shared/protocol/settings';
import type { NodeId } from '#shared/snapshot/marks';
import { detach } from '../browser/debugger';
import { Emitter } from '../browser/emitter';
import { isWatched, watchTab } from '../browser/watched-tabs';
import { Owner } from './owner';
import { Refs } from './refs';

/** A client's session in one tab. It owns whatever lasts from call to call there. */
export class ClientTab extends Owner {
  /** The browser's id. */
  readonly id: number;
  /** As the agent knows it: `t3`. */
  readonly name: string;
  readonly client: Client;
  readonly opener?: ClientTab;
  /** Whether requests that Pillion gave up waiting for are still under way. */
  unsettled?: boolean;
  /** The latest screenshot: css = pixel / scale + (x, y), in the viewport, or in the document if `page`. */
  screenshot?: { scale: number; x: number; y: number; page?: boolean };

  constructor(client: Client, id: number, opener?: ClientTab) {
    super();
    this.id = id;
    this.name = client.nameTab(id);
    this.client = client;
    this.opener = opener;
  }

  /** Aborts when the tab closes or the client gives it up. */
  get released(): AbortSignal {
    return this.ended;
  }
}

/** A client has come or gone, or has taken up or let go of a tab. */
export const clientsChanged = new Emitter();

/** One MCP client: its own tabs, tab names and refs. */
export class Client extends Owner {
  readonly id: string;
  readonly resumable: boolean;
  name: string;
  /** Of its last call. */
  settings: Settings;
  /** False between the calls of a resumable client, and while the link is down. */
  connected = false;
  lastCallAt = Date.now();
  /** When it was last connected, or last had no link to connect by. */
  seenAt = Date.now();
  refs = new Refs();
  /** Stays when its tab is closed under the agent, so that no other tab stands in for it. */
  defaultTab?: string;
  /** Of every tab that the client has been told of, whether it works there or not. */
  readonly tabNames = new Map<number, string>();
  #highestTab = 0;
  /** Last used last. */
  readonly #working = new Map<number, ClientTab>();

  constructor({ id, name, resumable }: ClientIdentity, settings: Settings) {
    super();
    this.id = id;
    this.name = name;
    this.resumable = resumable;
    this.settings = settings;
  }

  get left(): AbortSignal {
    return this.ended;
  }

  get counters(): Counters {
    return { ref: this.refs.highest, tab: this.#highestTab };
  }

  raiseCounters({ ref, tab }: Counters): void {
    this.refs.highest = Math.max(this.refs.highest, ref);
    this.#highestTab = Math.max(this.#highestTab, tab);
  }

  refFor(node: NodeId): string {
    return this.refs.refFor(node);
  }

  nameTab(tabId: number): string {
    const name = this.tabNames.get(tabId) ?? `t${++this.#highestTab}`;
    this.tabNames.set(tabId, name);
    return name;
  }

  tabIdOf(name: string): number {
    for (const [tabId, known] of this.tabNames) if (known === name) return tabId;
    const wasOpen = /^t\d+$/.test(name) && Number(name.slice(1)) <= this.#highestTab;
    const cause = wasOpen ? `${name} has been closed` : `There is no tab ${JSON.stringify(name)}`;
    throw new PillionError('no_tab', `${cause}. See the open ones with tabs, or open one with navigate.`);
  }

  workingTabs(): ClientTab[] {
    return [...this.#working.values()];
  }

  workingTab(tabId: number): ClientTab | undefined {
    return this.#working.get(tabId);
  }

  adopt(tabId: number, opener?: ClientTab): ClientTab {
    const known = this.workingTab(tabId);
    if (known) return known;
    const tab = new ClientTab(this, tabId, opener);
    this.#working.set(tabId, tab);
    watchTab(tabId, tab.ended);
    clientsChanged.emit();
    return tab;
  }

  makeDefault(tab: ClientTab): void {
    const entry = this.#working.get(tab.id);
    if (!entry) return;
    this.#working.delete(tab.id);
    this.#working.set(tab.id, entry);
    this.defaultTab = tab.name;
  }

  release(tabId: number, reason?: PillionError): void {
    const tab = this.#working.get(tabId);
    if (!tab) return;
    this.#working.delete(tabId);
    this.refs.forgetTab(tabId);
    tab.end(reason ?? new PillionError('no_tab', `${tab.name} has been closed. See the open ones with tabs.`));
    // After the listeners of `released` have sent their last commands.
    setTimeout(() => !isWatched(tabId) && void detach(tabId), 50);
    clientsChanged.emit();
  }

  leave(): void {
    for (const { id } of this.workingTabs()) this.release(id);
    this.end();
  }
}
