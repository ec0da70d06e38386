// Something that a tool has set on a tab. It outlives a detach and a stopped worker, and ends when the tab is released.
import browser from 'webextension-polyfill';
import { attach, debuggerEvents, detach, isAttached, keepAttached } from '../../browser/debugger';
import { within } from '../../browser/time';
import type { ClientTab } from '../../clients/client';
import type { Page } from '../../clients/page';
import { agentTabs, clientsRestored } from '../../clients/registry';
import { frameJoined, inEachSession, type Session } from '../../network/sessions';

const RESTORE_MS = 5000;

/** Each method makes the browser match `state`, whatever was there; `undefined` is how the tab was at first. */
interface Effect<State> {
  /** The part that needs no debugger. `thrownOff` says that the browser has just taken the debugger away. */
  inTab?(tabId: number, state: State | undefined, thrownOff: boolean): Promise<void>;
  inSession(session: Session, state: State | undefined): Promise<unknown>;
}

interface Entry<State> {
  owner: ClientTab;
  state: State;
  lifted: AbortController;
}

interface Saved<State> {
  tabId: number;
  clientId: string;
  state: State;
}

/** The names of the settings in force, by tab. */
const inForce = new Map<number, Set<string>>();
const restorations: Promise<void>[] = [];

export class TabSetting<State> {
  readonly #name: string;
  readonly #effect: Effect<State>;
  readonly #entries = new Map<number, Entry<State>>();

  constructor(name: string, effect: Effect<State>) {
    this.#name = name;
    this.#effect = effect;
  }

  start(): void {
    const renew = (tabId: number, thrownOff = false) => {
      if (this.#entries.has(tabId)) this.#apply(tabId, thrownOff).catch(() => {});
    };
    debuggerEvents.attached.on(renew);
    debuggerEvents.detached.on(({ tabId, reason }) => renew(tabId, reason === 'target_closed'));
    frameJoined.on((session) => {
      const state = this.get(session.tabId);
      if (state) this.#effect.inSession(session, state).catch(() => {});
    });
    restorations.push(Promise.allSettled(restorations).then(() => this.#restore()));
  }

  get(tabId: number): State | undefined {
    return this.#entries.get(tabId)?.state;
  }

  /** If the browser refuses the new state, the old one stays. */
  async set(owner: ClientTab, state: State | undefined): Promise<void> {
    const before = this.#entries.get(owner.id);
    if (!before && !state) return;
    if (state) owner.released.throwIfAborted();
    this.#record(owner, state);
    try {
      await this.#apply(owner.id);
    } catch (error) {
      this.#record(before?.owner ?? owner, before?.owner.released.aborted ? undefined : before?.state);
      await this.#apply(owner.id).catch(() => {});
      throw error;
    }
  }

  /** Takes up what a stopped worker had set, or undoes it if its client has gone. */
  async #restore(): Promise<void> {
    const stored = await browser.storage.session.get(this.#key);
    await clientsRestored();
    for (const { tabId, clientId, state } of (stored[this.#key] ?? []) as Saved<State>[]) {
      // The old session still holds commands that this worker has no record of.
      if (!inForce.has(tabId)) await detach(tabId);
      const owner = agentTabs(tabId).find(({ client }) => client.id === clientId);
      if (!owner) {
        await this.#apply(tabId).catch(() => {});
        continue;
      }
      this.#record(owner, state);
      const isRefused = !(await attach(tabId));
      await this.#apply(tabId, isRefused).catch(() => {});
    }
    this.#save();
  }

  get #key(): string {
    return `tab-setting:${this.#name}`;
  }

  #record(owner: ClientTab, state: State | undefined): void {
    const names = inForce.get(owner.id) ?? new Set();
    this.#entries.get(owner.id)?.lifted.abort();
    this.#entries.delete(owner.id);
    names.delete(this.#name);
    if (state) {
      const lifted = new AbortController();
      this.#entries.set(owner.id, { owner, state, lifted });
      names.add(this.#name);
      keepAttached(owner.id, lifted.signal);
      const undo = () => void this.set(owner, undefined).catch(() => {});
      owner.released.addEventListener('abort', undo, { signal: lifted.signal });
    }
    if (names.size > 0) inForce.set(owner.id, names);
    else inForce.delete(owner.id);
    this.#save();
  }

  #save(): void {
    const saved = [...this.#entries].map(
      ([tabId, { owner, state }]): Saved<State> => ({ tabId, clientId: owner.client.id, state }),
    );
    void browser.storage.session.set({ [this.#key]: saved });
  }

  async #apply(tabId: number, thrownOff = false): Promise<void> {
    const state = this.get(tabId);
    await Promise.all([
      this.#effect.inTab?.(tabId, state, thrownOff),
      isAttached(tabId) && inEachSession(tabId, (session) => this.#effect.inSession(session, state)),
    ]);
  }
}

/** Before each call: puts a tab's settings back if the debugger had gone, or says that it cannot. */
export async function resumeSettings({ call, tab }: Page): Promise<void> {
  await within(Promise.allSettled(restorations), RESTORE_MS, call.signal);
  const names = inForce.get(tab.id);
  if (!names || (await attach(tab.id))) return;
  call.notes.add(
    `note: the browser refuses its debugger here, so what you set with ${[...names].join(' and ')} is suspended. Blocks and headers hold, and mocked or offline requests fail.`,
  );
}
