// How long the page has been still, leaving out what never is: clocks, tickers, scripted animation.
import type { Stillness } from '#messages/act';
import { maskSecrets } from '#shared/policy/mask';
import { isDrawn } from '../dom/drawn';
import { isOwnUi } from '../dom/own-ui';
import { selectAll } from '../dom/select-all';
import { sensitiveValues } from '../dom/sensitive';
import { deepActiveElement, matchesCss } from '../dom/tree';
import { askPageWorld, onPageNotice } from '../page-world';
import { forgetMessages, noteMessages, passedMessages } from './transient-messages';

/** Changes to one node that are closer than this belong to one run. */
const RUN_GAP_MS = 250;
/** A node whose run has lasted this long is restless, and is not waited for. */
const RESTLESS_MS = 450;
/** The observer lets go of a page that no agent has acted on for this long. */
const IDLE_MS = 120_000;
const LONGEST_TRANSITION_MS = 700;
const BUSY = `[aria-busy=true], [role=progressbar]:not([aria-valuenow]), progress:not([value]),
  form.loading, form.is-loading, button.loading, button.is-loading`;
const SPLASH = ['loading', 'loader', 'splash'].map((word) => `[id*=${word} i], [class*=${word} i]`).join();
/** A page that answers in an animation frame has shown it by the next. */
const FRAMES_AWAITED = 2;
const LONGEST_FRAME_MS = 600;
const COPIES_KEPT = 5;
const MAX_SPLASH_TEXT = 100;
const REVEALING =
  /opacity|transform|translate|scale|height|width|visibility|display|clip|top|left|right|bottom|margin|grid/i;

const runs = new WeakMap<Node, { start: number; last: number }>();
let drawing: { since: number; frames: number; askedAt: number } | undefined;
let changedAt = 0;
let watchedAt = 0;
let hooks: { channel: string; copied: string[]; ended: AbortController } | undefined;
let busyBefore = new WeakSet<Element>();

const observer = new MutationObserver(note);

function isOurs({ type, target, addedNodes, removedNodes }: MutationRecord): boolean {
  return type === 'childList' ? [...addedNodes, ...removedNodes].every(isOwnUi) : isOwnUi(target);
}

function note(records: MutationRecord[]): void {
  const now = performance.now();
  if (now - watchedAt > IDLE_MS) observer.disconnect();
  for (const record of records) {
    const known = runs.get(record.target);
    if (known?.last === now || isOurs(record)) continue;
    const start = known && now - known.last < RUN_GAP_MS ? known.start : now;
    runs.set(record.target, { start, last: now });
    if (now - start >= RESTLESS_MS) continue;
    changedAt = now;
    if (hooks) noteMessages(record);
  }
}

function observe(root: Node): void {
  observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
}

/** An observer does not see into shadow roots. Those around the element being worked on are the ones that matter. */
export function watchAround(element: Element | null): void {
  for (let root = element?.getRootNode(); root instanceof ShadowRoot; root = root.host.getRootNode()) observe(root);
}

/** A screen with next to nothing on it, which an application shows while it starts. */
function splashScreen(): Element | undefined {
  const screen = document.elementFromPoint(innerWidth / 2, innerHeight / 2)?.closest(SPLASH);
  if (!screen || matchesCss(screen, 'html, body, img') || screen.textContent.trim().length > MAX_SPLASH_TEXT)
    return undefined;
  return screen;
}

function busyMarkers(): Element[] {
  const splash = splashScreen();
  return [...selectAll(document, BUSY), ...(splash ? [splash] : [])];
}

export function watchCall({ channel }: { channel: string }): void {
  hooks?.ended.abort();
  const own = { channel, copied: [] as string[], ended: new AbortController() };
  hooks = own;
  onPageNotice((notice) => {
    if (notice.kind === 'copied' && own.copied.length < COPIES_KEPT) own.copied.push(String(notice.text));
  }, own.ended.signal);
  askPageWorld('beginCall', {});
  forgetMessages();
  watchChanges();
}

export function endWatch({ channel }: { channel: string }): void {
  if (hooks && hooks.channel !== channel) return;
  hooks?.ended.abort();
  hooks = undefined;
  askPageWorld('endCall', {});
}

function watchChanges(): void {
  watchedAt = performance.now();
  busyBefore = new WeakSet(busyMarkers().filter(isDrawn));
  observe(document);
}

/** Content that is sliding or fading in or out, as against a ripple, a colour change or a spinner. */
function isTransition({ playState, effect, timeline }: Animation): boolean {
  if (
    playState !== 'running' ||
    timeline !== document.timeline ||
    !(effect instanceof KeyframeEffect) ||
    effect.pseudoElement
  )
    return false;
  const { endTime, localTime } = effect.getComputedTiming();
  if (Number(endTime) - Number(localTime) > LONGEST_TRANSITION_MS) return false;
  if (!effect.target?.textContent?.trim() || matchesCss(effect.target, 'button, a, label, [role=button]')) return false;
  return effect.getKeyframes().some((frame) => Object.keys(frame).some((property) => REVEALING.test(property)));
}

/** A page that is starved of processor time is still without having had its turn, so time alone proves nothing. */
function awaitsDrawing(since: number): boolean {
  if (drawing?.since !== since) {
    const own = { since, frames: 0, askedAt: performance.now() };
    const count = () => ++own.frames < FRAMES_AWAITED && drawing === own && requestAnimationFrame(count);
    drawing = own;
    requestAnimationFrame(count);
  }
  return !document.hidden && drawing.frames < FRAMES_AWAITED && performance.now() - drawing.askedAt < LONGEST_FRAME_MS;
}

export function stillness({ inputEndedAt }: { inputEndedAt: number }): Stillness {
  // A document that has just loaded has not been watched, so its quiet starts now.
  if (watchedAt === 0) {
    watchChanges();
    busyBefore = new WeakSet();
    changedAt = watchedAt;
  }
  watchAround(deepActiveElement());
  note(observer.takeRecords());
  const hasNewMarker = busyMarkers().some((marker) => !busyBefore.has(marker) && isDrawn(marker));
  return {
    quietMs: performance.now() - changedAt,
    awaitsFrame: window === top && awaitsDrawing(inputEndedAt),
    hasTimerDue: hooks !== undefined && askPageWorld('hasPendingTimers', {}) === true,
    copied: (hooks?.copied ?? []).map((text) => maskSecrets(text, sensitiveValues())),
    passed: hooks ? passedMessages() : [],
    isBusy: hasNewMarker || document.getAnimations().some(isTransition),
  };
}
