// The tabs that agents work in. Nothing is recorded about any other tab.
import { Emitter } from './emitter';
import { scoped, within } from './time';

const watched = new Map<number, AbortSignal>();

export const watchedTabsChanged = new Emitter();

/** Something that a wait may depend on has happened in this tab. */
export const tabActivity = new Emitter<number>();

export function watchTab(tabId: number, until: AbortSignal): void {
  watched.set(tabId, until);
  until.addEventListener('abort', () => {
    if (watched.get(tabId) === until) watched.delete(tabId);
    watchedTabsChanged.emit();
    tabActivity.emit(tabId);
  });
  watchedTabsChanged.emit();
}

export function isWatched(tabId: number): boolean {
  return watched.has(tabId);
}

export function watchedTabs(): number[] {
  return [...watched.keys()];
}

/** State that lasts while a tab is watched. Any other tab gets a fresh value each time, which nothing keeps. */
export function perTab<State>(create: () => State): (tabId: number) => State {
  const states = new WeakMap<AbortSignal, State>();
  return (tabId) => {
    const watch = watched.get(tabId);
    const state = (watch && states.get(watch)) ?? create();
    if (watch) states.set(watch, state);
    return state;
  };
}

/** Waits until `isDone` holds, testing it at each event in the tab. Gives false when the time ran out. */
export async function untilTab(
  tabId: number,
  isDone: () => boolean,
  ms: number,
  signal?: AbortSignal,
): Promise<boolean> {
  if (isDone()) return true;
  return scoped(async (ended) => {
    const done = new Promise<true>((resolve) => {
      tabActivity.on((id) => id === tabId && isDone() && resolve(true), ended);
    });
    return (await within(done, ms, signal)) ?? false;
  });
}
