type Hooked = (...args: never[]) => unknown;

/** `proceed` calls the original, with the same arguments unless others are given. */
type Replacement<Self> = (proceed: (args?: unknown[]) => unknown, args: unknown[], self: Self) => unknown;

const { apply } = Reflect;

/** Stands in for a method until the signal aborts. */
export function hook<Owner extends object>(
  owner: Owner,
  name: keyof Owner & string,
  replacement: Replacement<Owner>,
  until: AbortSignal,
): void {
  const original = owner[name] as Hooked | undefined;
  if (typeof original !== 'function' || until.aborted) return;
  const wasInherited = !Object.hasOwn(owner, name);
  const precedesPage = document.readyState === 'loading' && document.scripts.length === 0;
  const hooked = new Proxy(original, {
    apply(_, self, args) {
      const proceed = (given = args) => apply(original, self, given);
      return until.aborted ? proceed() : replacement(proceed, args, self);
    },
  });
  Reflect.set(owner, name, hooked);
  until.addEventListener('abort', () => {
    // A page that has wrapped the hook, or has never seen any other function, keeps it. It then only passes calls on.
    if (precedesPage || owner[name] !== hooked) return;
    if (wasInherited) Reflect.deleteProperty(owner, name);
    else Reflect.set(owner, name, original);
  });
}
