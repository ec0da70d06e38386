import type { ClientIdentity, Counters } from '#shared/protocol/calls';
import { PillionError } from '#shared/protocol/errors';
import type { Settings } from '#shared/protocol/settings';
import type { NodeId } from '#shared/snapshot/marks';
import { detach } from '../browser/debugger';
import { Emitter } from '../browser/emitter';
import { isWatched, watchTab } from '../browser/watched-tabs';
import { Refs } from './refs';

/** A tab that a client works in. */
export interface ClientTab {
  /** The browser's id. */
  readonly id: number;
  /** As the agent knows it: `t3`. */
  readonly name: string;
  readonly client: Client;
  /** Aborts when the tab closes or the client gives it up: the moment to undo whatever was set on it. */
  readonly released: AbortSignal;
  readonly opener?: ClientTab;
  /** Whether requests that Pillion gave up waiting for are still under way. */
  unsettled?: boolean;
  /** The latest screenshot: css = pixel / scale + (x, y), in the viewport, or in the document if `page`. */
  screenshot?: { scale: number; x: number; y: number; page?: boolean };
}

/** A client has come or gone, or has taken up or let go of a tab. */
export const clientsChanged = new Emitter();

/** One MCP client: its own tabs, tab names and refs. */
export class Client {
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
  readonly #working = new Map<number, { tab: ClientTab; release: AbortController }>();
  readonly #leaving = new AbortController();

  constructor({ id, name, resumable }: ClientIdentity, settings: Settings) {
    this.id = id;
    this.name = name;
    this.resumable = resumable;
    this.settings = settings;
  }

  get left(): AbortSignal {
    return this.#leaving.signal;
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
    return [...this.#working.values()].map(({ tab }) => tab);
  }

  workingTab(tabId: number): ClientTab | undefined {
    return this.#working.get(tabId)?.tab;
  }

  adopt(tabId: number, opener?: ClientTab): ClientTab {
    const known = this.workingTab(tabId);
    if (known) return known;
    const release = new AbortController();
    const tab: ClientTab = { id: tabId, name: this.nameTab(tabId), client: this, released: release.signal, opener };
    this.#working.set(tabId, { tab, release });
    watchTab(tabId, release.signal);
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

  release(tabId: number): void {
    const entry = this.#working.get(tabId);
    if (!entry) return;
    this.#working.delete(tabId);
    this.refs.forgetTab(tabId);
    entry.release.abort(new PillionError('no_tab', `${entry.tab.name} has been closed. See the open ones with tabs.`));
    // After the listeners of `released` have sent their last commands.
    setTimeout(() => !isWatched(tabId) && void detach(tabId), 50);
    clientsChanged.emit();
  }

  leave(): void {
    for (const { id } of this.workingTabs()) this.release(id);
    this.#leaving.abort();
  }
}
