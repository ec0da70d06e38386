import type { ActApi, Point } from '#messages/act';
import type { Handlers } from '#messages/rpc';
import { shifted } from '#shared/input/drag';
import { maskSecrets } from '#shared/policy/mask';
import { PillionError } from '#shared/protocol/errors';
import { describe, toControl } from '../dom/describe';
import { isDrawn } from '../dom/drawn';
import { inOnePass } from '../dom/pass';
import { containerIdOf, elementOf, nodeIdOf } from '../dom/registry';
import { controlRole, standIn } from '../dom/roles';
import { sensitiveValues } from '../dom/sensitive';
import { visibleText } from '../dom/text';
import { deepActiveElement, flatClosest, flatContains, matchesCss, pageRoot } from '../dom/tree';
import { aimAt, aimThrough, hitAt, reaches, submits } from './aim';
import { dropSpot } from './drop-spot';
import { timersFor } from './driver';
import { find, suggest } from './find';
import { contentBox, FRAME, greetFrames } from './frames';
import { checkTyped, expectKey, focus, focusTakesText, isEditable, notePointedAt, takeKey } from './keyboard';
import { expectClick, takeLanding } from './click-arrival';
import { scroll } from './scroll';
import { endWatch, stillness, watchAround, watchCall } from './activity';
import { centreOf, clickInPage, hoverInPage, partAt } from './synthetic';
import { dragInPage } from './synthetic-drag';
import { insertInPage, pressInPage } from './synthetic-keys';

const LONGEST_READ = 4000;

function scrollToPoint({ x, y }: Point): Point {
  const isInView = x >= scrollX && x < scrollX + innerWidth && y >= scrollY && y < scrollY + innerHeight;
  if (!isInView) scrollTo({ left: x - innerWidth / 2, top: y - innerHeight / 2, behavior: 'instant' });
  return { x: x - scrollX, y: y - scrollY };
}

export const actHandlers: Handlers<ActApi> = {
  greetFrames,
  find: (search) => inOnePass(() => find(search)),
  suggest: ({ text }) => inOnePass(() => suggest(text)),

  inspect({ node }) {
    const element = elementOf(node);
    return { label: describe(element), isDrawn: isDrawn(standIn(element)) };
  },

  plainText({ node }) {
    const element = elementOf(node);
    const role = controlRole(element);
    return maskSecrets(
      (role && toControl(element, role).value) || visibleText(element, LONGEST_READ),
      sensitiveValues(),
    );
  },

  elementAt({ point: given, inDocument }) {
    const point = inDocument ? scrollToPoint(given) : given;
    const hit = hitAt(point);
    if (!hit)
      throw new PillionError('not_found', 'That point is outside the page. Take a screenshot and use its pixels.');
    if (matchesCss(hit, FRAME)) {
      const { x, y, scale } = contentBox(hit);
      return {
        node: containerIdOf(hit),
        label: describe(hit),
        point,
        inner: { x: (point.x - x) / scale, y: (point.y - y) / scale },
      };
    }
    const element = flatClosest(hit, controlRole) ?? hit;
    return { node: nodeIdOf(element), label: describe(element), point };
  },

  measure({ node, content }) {
    const element = elementOf(node);
    const { x, y, width, height } = content ? contentBox(element) : standIn(element).getBoundingClientRect();
    return { x, y, width, height };
  },

  aim({ node, at, intent }) {
    const element = elementOf(node);
    const aim = aimAt(element, intent, at);
    watchAround(element);
    if (intent === 'check' || intent === 'click') notePointedAt(element);
    if (intent === 'click' && 'point' in aim) {
      const aimedAt = hitAt(aim.point);
      expectClick((hit) =>
        at ? hit === aimedAt || (hit !== null && flatContains(element, hit)) : reaches(hit, element),
      );
    }
    return aim;
  },

  aimThrough({ node, point, intent }) {
    const aim = aimThrough(elementOf(node), point, intent);
    // A press that this frame sees has missed the child frame.
    if (intent === 'click' && 'point' in aim) expectClick(() => false);
    return aim;
  },

  takeLanding,

  clickInPage({ node, at, click, alreadyPressed }) {
    takeLanding();
    const element = elementOf(node);
    const hit = hitAt(at);
    clickInPage(hit && reaches(hit, element) ? hit : partAt(element, at), at, click, alreadyPressed);
  },

  hoverInPage: ({ node, at }) => hoverInPage(partAt(elementOf(node), at), at),

  dropSpot({ node, to, side }) {
    const named = elementOf(to);
    const spot = inOnePass(() => dropSpot(node ? elementOf(node) : undefined, named, side));
    return spot && { node: spot.element === named ? to : containerIdOf(spot.element), offset: spot.offset };
  },

  dragInPage({ node, at, stops }, context) {
    const points = stops.map(({ node: to, point, offset }) => {
      const target = elementOf(to);
      return () => {
        const aim = aimAt(target, 'drop', point);
        return shifted('point' in aim ? aim.point : centreOf(target), offset);
      };
    });
    return dragInPage(partAt(elementOf(node), at), at, points, timersFor(context));
  },

  focus: ({ node }) => focus(elementOf(node)),

  focused() {
    const element = deepActiveElement() ?? pageRoot();
    const isFrame = matchesCss(element, FRAME);
    const isWhole = isFrame || element === document.body || element === document.documentElement;
    return {
      node: isWhole ? containerIdOf(element) : nodeIdOf(element),
      isFrame,
      isNothing: isWhole && !isEditable(element),
      label: isWhole ? 'the page' : describe(element),
      takesText: focusTakesText(),
      submits: submits(element) || (element instanceof HTMLInputElement && element.form !== null),
    };
  },

  expectKey: ({ forText }) => expectKey(forText),
  takeKey,
  pressInPage({ stroke, forText }) {
    if (forText && !focusTakesText()) return false;
    pressInPage(stroke);
    return true;
  },
  insertInPage: ({ text }) => insertInPage(text),
  checkTyped: ({ node, text }) => checkTyped(elementOf(node), text),
  scroll: ({ node, direction }) => scroll(node ? standIn(elementOf(node)) : undefined, direction),
  watchChanges: watchCall,
  endWatch,
  stillness,
};
