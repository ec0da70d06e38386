// State belongs to a client, to one of its tabs, or to one operation in a tab, and goes when its owner ends.

type CleanUp = () => unknown;

export class Owner {
  readonly #ending = new AbortController();
  readonly #cleanUps: CleanUp[] = [];

  /** Aborts when the owner ends, by whatever path. */
  get ended(): AbortSignal {
    return this.#ending.signal;
  }

  /** Runs `cleanUp` when the owner ends, or at once if it has. A failure of one does not keep the others from running. */
  defer(cleanUp: CleanUp): void {
    if (this.ended.aborted) attempt(cleanUp);
    else this.#cleanUps.push(cleanUp);
  }

  /** Clean-ups start in the reverse order of their making. None is waited for, since a page may be hung. */
  end(reason?: unknown): void {
    this.#ending.abort(reason);
    for (const cleanUp of this.#cleanUps.splice(0).reverse()) attempt(cleanUp);
  }
}

function attempt(cleanUp: CleanUp): void {
  (async () => cleanUp())().catch(() => {});
}

/**
 * Declares a piece of state that each owner has its own copy of, made on first use:
 * `const trapOf = ownedState((tab: ClientTab) => ({ … }))`. `create` may call `defer` on the owner.
 */
export function ownedState<Of extends Owner, State extends object>(create: (owner: Of) => State): (owner: Of) => State {
  const states = new WeakMap<Of, State>();
  return (owner) => {
    const state = states.get(owner) ?? create(owner);
    states.set(owner, state);
    return state;
  };
}
