// The calls of a request that makes several: a JSON-RPC array, or JMAP's `[["Email/get", {…}, "0"], …]`.

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const holdsAny = (value: unknown) => typeof value === 'object' && value !== null && Object.keys(value).length > 0;

/** `Email/set` says in its arguments what it does. One that creates and destroys replaces, as in saving a draft. */
function nameOfCall(call: unknown): string | undefined {
  if (isRecord(call)) return 'jsonrpc' in call && typeof call.method === 'string' ? call.method : undefined;
  const [name, given]: unknown[] = Array.isArray(call) ? call : [];
  if (typeof name !== 'string' || !/^\w+[./]\w+$/.test(name) || !isRecord(given)) return undefined;
  return name.replace(/\bset$/, ['create', 'destroy'].find((verb) => holdsAny(given[verb])) ?? 'set');
}

/** As the request spells them. Nothing for a body that is no batch. */
export function callsIn(json: unknown): string[] {
  const lists = (isRecord(json) ? Object.values(json) : [json]).filter((value) => Array.isArray(value));
  return lists.flatMap((list) => {
    const names = list.map(nameOfCall);
    return names.every((name) => name !== undefined) ? names : [];
  });
}
