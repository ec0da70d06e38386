// Which elements become regions: parts of the page that can be folded, counted and used as a scope.
import type { Region } from '#shared/snapshot/tree';
import { undrawnColumns } from '../grid';
import { containerName } from '../names';
import { containerIdOf } from '../registry';
import { chosenId } from '../rows';
import type { Sight } from '../visibility';
import { builtIn } from '../tree';
import type { Repeats } from './context';
import { isRow, namesColumns } from './rows';

const BY_TAG = new Map(
  Object.entries({
    nav: 'nav',
    main: 'main',
    header: 'header',
    footer: 'footer',
    aside: 'aside',
    form: 'form',
    search: 'search',
    dialog: 'dialog',
    fieldset: 'group',
    table: 'table',
    ul: 'list',
    ol: 'list',
    menu: 'list',
  }),
);

const BY_ROLE = new Map(
  Object.entries({
    navigation: 'nav',
    main: 'main',
    banner: 'header',
    contentinfo: 'footer',
    complementary: 'aside',
    form: 'form',
    search: 'search',
    dialog: 'dialog',
    alertdialog: 'dialog',
    radiogroup: 'group',
    group: 'group',
    table: 'table',
    grid: 'table',
    treegrid: 'table',
    list: 'list',
    feed: 'list',
    tree: 'list',
    listbox: 'listbox',
    menu: 'menu',
  }),
);

const MIN_CARDS = 5;
const NOT_CARDS = new Set([
  'p',
  'br',
  'span',
  'script',
  'style',
  'td',
  'th',
  'tr',
  'h2',
  'h3',
  'h4',
  'dt',
  'dd',
  'pre',
]);
const ROWS: Pick<Repeats, 'isMember'> = {
  isMember: (element) =>
    isRow(element, element.getAttribute('role')) &&
    !namesColumns(element) &&
    element.parentElement?.localName !== 'tfoot',
};
const ITEM_ROLES = /^(?:listitem|option|treeitem|article|menuitem\w*)$/;

export function regionRole(element: Element, aria: string | undefined): string | undefined {
  const role = (aria && BY_ROLE.get(aria)) || BY_TAG.get(element.localName);
  const ofSection = !aria && (role === 'header' || role === 'footer');
  return ofSection &&
    element.parentElement?.closest('article, aside, main, section, dialog, [role=main], [role=dialog]')
    ? undefined
    : role;
}

export function repeatsIn(role: string): Repeats | undefined {
  if (role === 'table') return { count: 0, ...ROWS };
  if (role !== 'list' && role !== 'listbox' && role !== 'menu') return undefined;
  return {
    count: 0,
    isMember: (element) => element.localName === 'li' || ITEM_ROLES.test(element.getAttribute('role') ?? ''),
  };
}

/** Cards are a list without the markup of one: many children of one tag and class, none as tall as a screen. */
export function cardsIn(element: Element): Repeats | undefined {
  const total = element.childElementCount;
  const sample = total >= MIN_CARDS ? builtIn(element, 'children')[total >> 1] : undefined;
  if (!sample?.firstElementChild || NOT_CARDS.has(sample.localName) || sample.localName === 'li') return undefined;
  if (sample.classList.length === 0 && chosenId(sample)) return undefined;
  const [tag, look] = [sample.localName, sample.classList[0]];
  const isMember = (child: Element) =>
    child.localName === tag && child.parentNode === element && child.classList[0] === look;
  let alike = 0;
  for (let child = element.firstElementChild; child && alike < 40; child = child.nextElementSibling)
    if (isMember(child)) alike++;
  if (alike < MIN_CARDS || alike < Math.min(total, 40) * 0.6) return undefined;
  return element.getBoundingClientRect().height / total < innerHeight * 0.8
    ? { count: 0, look: `${tag}.${look}`, isMember }
    : undefined;
}

export function newRegion(element: Element, role: string, note?: string): Region {
  const region: Region = { id: containerIdOf(element), role, children: [] };
  const name = role === 'list' || role === 'page' || role === 'clipped' ? '' : containerName(element);
  if (name) region.name = name;
  if (note) region.note = note;
  return region;
}

/** Says how far an element is scrolled. Sideways alone is not worth a line, since all of it is shown anyway. */
export function scrollNote(element: Element, sight: Sight): string | undefined {
  if (!sight.scrolls) return undefined;
  const { scrollTop, scrollHeight, clientHeight } = element;
  const range = scrollHeight - clientHeight;
  if (clientHeight === 0 || range < clientHeight / 4) return undefined;
  // A reversed column, as chats use, counts from the bottom.
  const top = sight.style.flexDirection === 'column-reverse' ? range + scrollTop : scrollTop;
  const place = top < 1 ? 'at the top' : top > range - 2 ? 'at the bottom' : `${Math.round((100 * top) / range)}% down`;
  return `${place} of ${Math.ceil(scrollHeight / clientHeight)} screens`;
}

/** A virtualised list draws only the rows near the viewport, and keeps room or a count for the rest. */
export function undrawnNote(element: Element, repeats: Repeats): string | undefined {
  const columns = undrawnColumns(element);
  const notes = [undrawnRowsNote(element, repeats), columns && `${columns.drawn} of ${columns.total} columns drawn`];
  return notes.filter(Boolean).join('; ') || undefined;
}

function undrawnRowsNote(element: Element, repeats: Repeats): string | undefined {
  if (repeats.count < MIN_CARDS) return undefined;
  const stated = Number(element.ariaRowCount ?? element.firstElementChild?.ariaSetSize ?? 0);
  if (stated > repeats.count + 1) return `${repeats.count} of ${stated} drawn; scroll or collect for others`;
  if (element.localName === 'table' || element.childElementCount > 200) return undefined;
  const { height } = element.getBoundingClientRect();
  if (height < 3 * innerHeight) return undefined;
  const drawn = [...builtIn(element, 'children')].reduce(
    (sum, child) => sum + (child.hasChildNodes() ? child.getBoundingClientRect().height : 0),
    0,
  );
  return drawn > 0 && drawn < height / 3 ? `${repeats.count} drawn; scroll or collect for others` : undefined;
}
