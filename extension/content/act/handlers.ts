import type { ActApi, Point } from '#messages/act';
import type { Handlers } from '#messages/rpc';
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
import { listUnder } from './columns';
import { driverFor } from './driver';
import { find, suggest } from './find';
import { contentBox, FRAME, greetFrames } from './frames';
import { checkTyped, countKeys, focus, isEditable, takeKeyCount } from './keyboard';
import { expectClick, takeLanding } from './click-arrival';
import { locatorOf, namesOf } from './locator';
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

  locator: ({ node, isNamed }) => (isNamed ? namesOf : locatorOf)(elementOf(node)),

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

  dropZone({ node, to }) {
    const list = inOnePass(() => listUnder(elementOf(to), elementOf(node)));
    return list ? containerIdOf(list) : to;
  },

  dragInPage({ node, at, to, toAt }, context) {
    const target = elementOf(to);
    const destination = () => {
      const aim = aimAt(target, 'drop', toAt);
      return 'point' in aim ? aim.point : centreOf(target);
    };
    return dragInPage(partAt(elementOf(node), at), at, destination, driverFor(context));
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
      isEditable: isEditable(element),
      submits: submits(element) || (element instanceof HTMLInputElement && element.form !== null),
    };
  },

  countKeys,
  takeKeyCount,
  pressInPage: ({ strokes }) => strokes.forEach(pressInPage),
  insertInPage: ({ text }) => insertInPage(text),
  checkTyped: ({ node, text }) => checkTyped(elementOf(node), text),
  scroll: ({ node, direction }) => scroll(node ? standIn(elementOf(node)) : undefined, direction),
  watchChanges: watchCall,
  endWatch,
  stillness,
};
