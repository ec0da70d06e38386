import type { Link } from '#messages/extras';
import { nameOf } from '../dom/names';
import { inOnePass } from '../dom/pass';
import { nodeIdOf } from '../dom/registry';
import { allRoots } from '../dom/tree';

/** By these, Rails, Turbo, htmx and plain handlers turn a link into an action, or ask before following it. */
const ACTING = /^(onclick|(data-)?((turbo-|ajax-|up-)?(method|confirm|remote)|hx-(post|put|patch|delete|confirm)))$/;

export function listLinks(): Link[] {
  const anchors = allRoots().flatMap((root) => [...root.querySelectorAll('a[href], area[href]')]);
  const here = location.href.split('#')[0];
  return inOnePass(() =>
    anchors.flatMap((anchor) => {
      const href = anchor.getAttribute('href') ?? '';
      const [url = ''] = URL.canParse(href, anchor.baseURI) ? new URL(href, anchor.baseURI).href.split('#') : [];
      if (url === here || !url.startsWith(`${location.origin}/`)) return [];
      // A link in a closed menu has no name, and an icon no text.
      const labels = [nameOf(anchor), anchor.textContent.trim().slice(0, 200), anchor.getAttribute('title') ?? ''];
      const acts = anchor.getAttributeNames().some((name) => ACTING.test(name));
      return [{ node: nodeIdOf(anchor), url, labels: [...new Set(labels)], acts }];
    }),
  );
}
