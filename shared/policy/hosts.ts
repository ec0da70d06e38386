/** The host of an http(s) address. A `blob:` address counts as the site that made it. */
export function hostOf(url: string): string | undefined {
  const address = url.replace(/^(blob|filesystem):/i, '');
  if (!/^https?:/i.test(address) || !URL.canParse(address)) return undefined;
  return new URL(address).hostname.replace(/\.$/, '');
}

/** Another host follows a separator, as in `a.example/;b.example/`. */
const LIST = /[;,|](\w+:\/\/|[\w.*-]*[a-z][\w.-]*(:\d+)?([/;,|]|$)|(\d+\.){3}\d+)/i;
const ADDRESS_RANGE = /^([\d.]+|\[[\da-f:]+\])\/(\d{1,3}|(\d+\.){3}\d+)$/i;

/**
 * A host as a person types it (`Example.com:8080`, `*.example.com`, a whole address), as the browser spells it. A list
 * or a range gives nothing, since its first host alone would be less than was meant.
 */
export function parseHost(typed: string): string | undefined {
  if (LIST.test(typed) || ADDRESS_RANGE.test(typed.trim())) return undefined;
  const bare = typed
    .trim()
    .replace(/^[a-z*]+:\/\//i, '')
    .replace(/^\*?\./, '');
  const host = /\s/.test(bare) ? undefined : hostOf(`http://${bare}`);
  return host && /^([\w-]+(\.[\w-]+)*|\[[\da-f:]+\])$/.test(host) ? host : undefined;
}

export function parseHosts(typed: string[]): string[] {
  return typed.flatMap((entry) => parseHost(entry) ?? []);
}

/** Whether `host` is `site` or one of its subdomains. */
export function isWithin(host: string, site: string): boolean {
  return host === site || host.endsWith(`.${site}`);
}
