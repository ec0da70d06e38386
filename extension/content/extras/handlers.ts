import type { ExtrasApi } from '#messages/extras';
import type { Handlers } from '#messages/rpc';
import { PillionError } from '#shared/protocol/errors';
import { timersFor } from '../act/driver';
import { elementOf } from '../dom/registry';
import { checkAccessibility } from './accessibility';
import { example } from './example';
import { loaded } from './libraries/loaded';
import { listLinks } from './links';
import { hidePrivate, sensitiveValues, showPrivate } from './privacy';
import { checkSeo } from './seo';
import { measureVitals } from './vitals';
import { storageHandlers } from './web-storage';

export const extrasHandlers: Handlers<ExtrasApi> = {
  ...storageHandlers,

  readEnvironment() {
    const { locale, timeZone } = new Intl.DateTimeFormat().resolvedOptions();
    return {
      width: innerWidth,
      height: innerHeight,
      dark: matchMedia('(prefers-color-scheme: dark)').matches,
      reducedMotion: matchMedia('(prefers-reduced-motion: reduce)').matches,
      locale,
      timezone: timeZone,
    };
  },

  lendNode({ nonce, node }) {
    const key = Symbol.for(nonce);
    const lent = node ? elementOf(node) : document;
    Reflect.set(globalThis, key, () => Reflect.deleteProperty(globalThis, key) && lent);
  },

  // An adopted sheet comes after the page's own, so it wins ties, and no content security policy applies to it.
  addStyles({ marker, css }) {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(marker + css);
    const rules = sheet.cssRules.length - 1;
    if (rules === 0)
      throw new PillionError('bad_args', 'The CSS has no rule that the browser understands; @import is not followed.');
    document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
    return rules;
  },

  removeStyles({ marker }) {
    document.adoptedStyleSheets = document.adoptedStyleSheets.filter(({ cssRules }) => cssRules[0]?.cssText !== marker);
  },

  async fetchAgain({ url, maxLength }) {
    const response = await fetch(url, { cache: 'force-cache', redirect: 'manual' });
    return { status: response.status, text: (await response.text()).slice(0, maxLength) };
  },

  sensitiveValues,
  hidePrivate: ({ frames }, { secrets }) => hidePrivate(frames.map(elementOf), secrets),
  showPrivate,
  hasLibrary: ({ library }) => library in loaded,
  checkAccessibility,
  measureVitals: (_, context) => measureVitals(timersFor(context)),
  checkSeo,
  listLinks,
  describeNodes: ({ nodes }) => nodes.map((node) => example(elementOf(node))),
};
