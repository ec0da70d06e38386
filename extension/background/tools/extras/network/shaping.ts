// What `network` has set on a tab, and the browser's request rules that follow from it.
export const THROTTLES = {
  'slow-3g': { latency: 2000, kbitDown: 400, kbitUp: 400 },
  '3g': { latency: 560, kbitDown: 1440, kbitUp: 675 },
  '4g': { latency: 165, kbitDown: 8100, kbitUp: 1350 },
};

export interface Mock {
  url: string;
  status: number;
  body: string;
  contentType: string;
}

export interface Shaping {
  block: string[];
  headers: { origin: string; name: string; value: string }[];
  mocks: Mock[];
  throttle?: keyof typeof THROTTLES;
  offline?: boolean;
}

type Rule = Omit<chrome.declarativeNetRequest.Rule, 'id'>;
type Condition = Rule['condition'];
type ResourceType = `${chrome.declarativeNetRequest.ResourceType}`;

const PRESETS = new Map<string, { type: ResourceType; endings: string[] }>([
  ['images', { type: 'image', endings: ['png', 'jpg', 'jpeg', 'gif', 'webp', 'avif'] }],
  ['media', { type: 'media', endings: ['mp4', 'webm', 'm3u8', 'mpd', 'm4s', 'mp3', 'm4a', 'ogg', 'wav'] }],
  ['fonts', { type: 'font', endings: ['woff', 'woff2', 'ttf', 'otf'] }],
]);

/** A rule that says nothing of types leaves out the page itself. */
const EVERY_TYPE: Condition = { excludedResourceTypes: ['csp_report'] };

/** A preset's name, which may be given in the singular, or else an address. */
export function canonicalBlock(entry: string): string {
  const word = entry.trim().toLowerCase();
  return [word, `${word}s`].find((name) => PRESETS.has(name)) ?? urlPattern(entry);
}

/** Addresses are matched as the browser sends them: in ASCII. */
export function urlPattern(entry: string): string {
  return entry
    .trim()
    .replace(/\*+/g, '*')
    .replace(/[^!-~]+/g, (text) => encodeURIComponent(text.toWellFormed()));
}

/** Whether the pattern's parts, between its `*`s, are in the address in order. */
export function matchesUrl(pattern: string, url: string): boolean {
  let rest = url;
  return pattern.split('*').every((part) => {
    const index = rest.indexOf(part);
    rest = rest.slice(index + part.length);
    return index >= 0;
  });
}

function conditionsFor(entry: string): Condition[] {
  const preset = PRESETS.get(entry);
  if (!preset) return [{ ...EVERY_TYPE, urlFilter: entry }];
  // Players and loaders fetch these by script, where only the address tells what they are.
  const byScript = preset.endings.flatMap((ending) => [`.${ending}|`, `.${ending}?`]);
  return [
    { resourceTypes: [preset.type] },
    ...byScript.map((urlFilter): Condition => ({ resourceTypes: ['xmlhttprequest'], urlFilter })),
  ];
}

/** Without the debugger, what it was holding back is blocked instead of reaching the server. */
export function rulesFor({ block, headers, mocks, offline }: Shaping, thrownOff: boolean): Rule[] {
  const heldBack = thrownOff ? (offline ? ['*'] : mocks.map(({ url }) => url)) : [];
  const standIns = heldBack.map((urlFilter): Condition => ({ urlFilter }));
  return [
    ...[...block.flatMap(conditionsFor), ...standIns].map(
      (condition): Rule => ({ action: { type: 'block' }, condition }),
    ),
    ...headers.map(
      ({ origin, name, value }): Rule => ({
        action: { type: 'modifyHeaders', requestHeaders: [{ operation: 'set', header: name, value }] },
        condition: { ...EVERY_TYPE, urlFilter: `|${origin}/` },
      }),
    ),
  ];
}
