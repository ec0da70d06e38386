import type { CaptureFacts } from '#messages/view';
import type { Line, Region } from '#shared/snapshot/tree';
import { cursorOf } from '../clickable';
import { toControl } from '../describe';
import { fileNote } from '../file-note';
import { blockingModal } from '../modal';
import { containerIdOf } from '../registry';
import { controlRole, standIn } from '../roles';
import { rowOf } from '../rows';
import { sensitiveValues } from '../sensitive';
import { sightOf } from '../visibility';
import { flatParent, matchesCss, pageRoot } from '../tree';
import { anchorCount, anchorOf } from './anchors';
import type { Context } from './context';
import { Walk, type WalkOptions } from './walk';

const HEADING = 'h1, h2, h3, h4, h5, h6, [role=heading]';

export interface Capture extends CaptureFacts {
  root: Region;
}

/** The frame, or `scope` alone. A scope is shown even where a modal or its own clipping would keep it out. */
export function capture(
  scope: Element | undefined,
  { byText = false, ...options }: WalkOptions & { byText?: boolean },
): Capture {
  const page = pageRoot();
  const heading = scope && !controlRole(scope) ? scope.closest(HEADING) : null;
  const top = scope && !heading ? widened(scope, byText) : page;
  const root: Region = { id: containerIdOf(top), role: 'page', children: [] };
  const note = top === page ? fileNote() : undefined;
  if (note) root.note = note;
  const drawn = !note && sightOf(top);
  if (!drawn) return { root, size: 0, met: anchorCount(), secrets: [] };
  const whole = top === page;
  const sight = whole ? drawn : { ...drawn, clip: undefined, absoluteClip: undefined, clippedBy: undefined };
  const modal = whole ? blockingModal() : undefined;
  const outer: Context = {
    element: top,
    sight,
    cursor: cursorOf(flatParent(top)),
    block: top,
    view: 'partly',
    band: { top: 0, bottom: innerHeight },
    kind: undefined,
    level: undefined,
    muted: false,
    inControl: false,
    within: undefined,
    struck: false,
    behind: !!modal,
    repeats: undefined,
    item: undefined,
    emphasis: undefined,
    regionDepth: 0,
    inCell: false,
    restyledAt: 0,
    listDepth: 0,
    cells: undefined,
    rowsHavePassed: false,
  };
  const walk = new Walk(root, modal, options);
  walk.run(top, sight, outer);
  if (!whole) root.children = root.children.concat(unfolded(top));
  return {
    root,
    size: walk.elements,
    secrets: sensitiveValues(),
    met: anchorCount(),
    ...(heading && { section: anchorOf(heading) }),
  };
}

/** A caption stands for what it captions, a few words for their row, and a hidden input for its label. */
function widened(scope: Element, byText: boolean): Element {
  if (matchesCss(scope, 'legend, caption, figcaption')) return scope.parentElement ?? scope;
  if (byText && scope.childElementCount === 0 && !controlRole(scope)) return rowOf(scope) ?? scope;
  return sightOf(scope) ? scope : standIn(scope);
}

/** What a control's brackets only count: each option of a select, or all of a long value. */
function unfolded(element: Element): Line[] {
  const role = controlRole(element);
  if (!role) return [];
  const { options, value = '' } = toControl(element, role);
  const long = value.length > 600;
  const texts =
    options && options.length > 12
      ? options
      : long
        ? value.split('\n')
        : (options?.filter(({ length }) => length > 40) ?? []);
  return texts
    .filter(Boolean)
    .map((text) => ({ parts: [text], anchor: anchorOf(element), kind: options ? 'item' : 'code' }));
}
