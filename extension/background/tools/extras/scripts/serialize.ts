/**
 * Any value as JSON-like text, cut off soon after `room` characters. Its source runs in the page, so it may use
 * nothing from outside itself.
 */
export function serialize(root: unknown, room: number): string {
  const DEEPEST = 12;
  let left = room;

  const leaf = (text: string) => {
    left -= text.length;
    return text;
  };
  const several = <Item>(items: Iterable<Item>, write: (item: Item) => string) => {
    const written: string[] = [];
    for (const item of items) {
      if (left-- <= 0) return [...written, '…'].join();
      written.push(write(item));
    }
    return written.filter((text) => text !== '').join();
  };

  const write = (value: unknown, holders: unknown[]): string => {
    if (typeof value === 'string') return leaf(JSON.stringify(value.slice(0, room)));
    if (typeof value === 'function') return leaf(`function ${value.name}`);
    if (typeof value !== 'object' || value === null) return leaf(String(value));
    if (holders.includes(value)) return leaf('(circular)');
    if (holders.length > DEEPEST) return leaf('…');
    const inner = (item: unknown) => write(item, [...holders, value]);
    const object = value as Record<string, unknown>;
    const kind = Object.prototype.toString.call(value).slice(8, -1);
    if (kind === 'Error' || kind === 'RegExp') return leaf(String(value as Error));
    if (typeof object.nodeType === 'number' && kind !== 'Object') {
      const { localName, nodeName, id, className } = object as Record<string, string | undefined>;
      const classes = typeof className === 'string' ? (className.match(/\S+/g) ?? []).slice(0, 3) : [];
      return leaf(`<${[`${localName ?? nodeName}${id ? `#${id}` : ''}`, ...classes].join('.')}>`);
    }
    if (typeof object.toJSON === 'function') return inner(object.toJSON());
    if (Symbol.iterator in value) return `[${several(value as Iterable<unknown>, inner)}]`;

    // What the browser provides keeps its properties, and its methods, on its prototype.
    const keys: string[] = [];
    for (const key in object) keys.push(key);
    const field = (key: string) => {
      try {
        const item = object[key];
        return kind !== 'Object' && typeof item === 'function' ? '' : `${leaf(JSON.stringify(key))}:${inner(item)}`;
      } catch {
        return leaf(`${JSON.stringify(key)}:(unreadable)`);
      }
    };
    return `{${several(keys, field)}}`;
  };

  return typeof root === 'string' && root !== '' ? root.slice(0, room) : write(root, []);
}
