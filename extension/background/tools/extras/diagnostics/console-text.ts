// Console arguments as text, from the previews that come with them. No script runs in the page for this.
import type { Protocol } from 'devtools-protocol';

type Value = Protocol.Runtime.RemoteObject;

function previewText({ subtype, description = '', properties, entries, overflow }: Protocol.Runtime.ObjectPreview) {
  const isList = subtype === 'array' || subtype === 'typedarray';
  const items = entries
    ? entries.map(({ key, value }) => (key ? `${key.description}: ${value.description}` : value.description))
    : properties.map(({ name, type, value }) => {
        const shown = type === 'string' ? JSON.stringify(value) : value || type;
        return isList ? shown : `${name}: ${shown}`;
      });
  const inside = [...items, ...(overflow ? ['…'] : [])].join(', ');
  return isList ? `[${inside}]` : `${description === 'Object' ? '' : `${description} `}{${inside}}`;
}

export function valueText({ type, subtype, value, unserializableValue, description, preview }: Value): string {
  if (subtype === 'error') return description?.split(/\n\s+at /, 1)[0] ?? 'Error';
  if (preview && !/^(node|date|regexp)$/.test(subtype ?? '')) return previewText(preview);
  return description ?? unserializableValue ?? (type === 'undefined' ? type : String(value));
}

/** https://console.spec.whatwg.org/#formatter */
export function consoleText([first, ...rest]: Value[]): string {
  if (!first) return '';
  const fill = (specifier: string) => {
    const value = rest.shift();
    if (!value) return specifier;
    return specifier === '%c' ? '' : valueText(value);
  };
  const head = first.type === 'string' ? valueText(first).replace(/%[sdifoOc]/g, fill) : valueText(first);
  return [head, ...rest.map(valueText)].join(' ');
}
