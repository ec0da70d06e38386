import type { Keystroke, Modifier } from '#shared/input/keys';
import type { Failure } from '#shared/protocol/errors';
import type { NodeId } from '#shared/snapshot/marks';

/** In CSS pixels of a frame's viewport. */
export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

export interface Click {
  button: 'left' | 'right';
  count: number;
  modifiers: Modifier[];
}

export type Query = { kind: 'css'; selector: string } | { kind: 'text'; text: string; role?: string };

/** Decides which of several things with one label is meant. */
export type Purpose = 'click' | 'set' | 'read';

export interface Match {
  node: NodeId;
  /** In the notation. */
  label: string;
  /** Text around it that tells it from equal matches. */
  context: string;
  partial: boolean;
}

export interface Found {
  /** The frame's best matches, which are equally good, and how many there are in all. */
  matches: Match[];
  count: number;
  /** Lower is better, across frames too. */
  rank: number;
  /** What must be hovered to bring out a control that fits but is not drawn. */
  concealedIn: NodeId[];
  /** Whether anything in this frame matched `within`. */
  hasContainer: boolean;
  hasFrames: boolean;
  /** For each of the frames asked about. `contained`: it lies in the container that `within` names. */
  frames: ('hidden' | 'behind' | 'open' | 'contained')[];
}

/** `check` tests what `click` would, but makes the frame expect no click. */
export type AimIntent = 'click' | 'check' | 'hover' | 'drop';

export type Aim =
  | { point: Point; scrolled: boolean; submits: boolean; isNativeList?: boolean }
  /** It cannot be reached now, though it may be in a moment, or once `hoverFirst` is hovered. */
  | { obstacle: Failure; hoverFirst?: NodeId };

/** How far the real click that a frame was told to expect has come. A stray one was swallowed. */
export type Landing = 'unseen' | 'stray' | 'pressed' | 'clicked';

export type KeyArrival = 'unseen' | 'arrived' | 'swallowed';

export type DropSide = 'before' | 'after';

export type Direction = 'up' | 'down' | 'left' | 'right' | 'top' | 'bottom';

/** All since `watchChanges`. */
export interface Stillness {
  quietMs: number;
  /** Something is still sliding or fading, or a busy marker has appeared. */
  isBusy: boolean;
  /** The page has not yet been drawn since the input. */
  awaitsFrame: boolean;
  /** A timer that the input started is about to fire. */
  hasTimerDue: boolean;
  /** Messages that were shown and have gone again. */
  passed: string[];
  /** Texts that the page meant for the clipboard. */
  copied: string[];
}

export interface ActApi {
  /** Posts a nonce to each child frame, which answers with `frameGreeted`. */
  greetFrames(params: Record<string, never>): { nonce: string; owner: NodeId }[];
  find(params: {
    query: Query;
    within?: Query | { kind: 'node'; node: NodeId };
    purpose: Purpose;
    frames: NodeId[];
  }): Found;
  suggest(params: { text: string }): { label: string; likeness: number }[];
  inspect(params: { node: NodeId }): { label: string; isDrawn: boolean };
  /** A field's value, or else the element's text. */
  plainText(params: { node: NodeId }): string;
  /** `inner` is the same point in the child frame's viewport, when the element is a frame. */
  elementAt(params: { point: Point; inDocument?: boolean }): {
    node: NodeId;
    label: string;
    point: Point;
    inner?: Point;
  };
  /** `content` is the box inside border and padding, where a frame's viewport lies. */
  measure(params: { node: NodeId; content?: boolean }): Box;
  /** Scrolls to the element and finds a point on it. `click` also makes the frame expect one there. */
  aim(params: { node: NodeId; at?: Point; intent: AimIntent }): Aim;
  /** Carries a point out of the child frame that `node` holds. */
  aimThrough(params: { node: NodeId; point: Point; intent: AimIntent }): Aim;
  takeLanding(params: Record<string, never>): Landing;
  clickInPage(params: { node: NodeId; at: Point; click: Click; alreadyPressed?: boolean }): void;
  hoverInPage(params: { node: NodeId; at: Point }): void;
  /** Where to let go of `node`, or of something from another frame. Nothing if it is on that side of `to` already. */
  dropSpot(params: { node?: NodeId; to: NodeId; side?: DropSide }): { node: NodeId; offset?: Point } | undefined;
  dragInPage(params: { node: NodeId; at: Point; stops: { node: NodeId; point?: Point; offset?: Point }[] }): void;
  /** Gives false when the element takes no focus. */
  focus(params: { node: NodeId }): boolean;
  focused(params: Record<string, never>): {
    node: NodeId;
    isFrame: boolean;
    isNothing: boolean;
    label: string;
    takesText: boolean;
    submits: boolean;
  };
  /** Makes the frame expect one real key. `forText`: gives false, or swallows the key, unless the focus takes text. */
  expectKey(params: { forText: boolean }): boolean;
  takeKey(params: Record<string, never>): KeyArrival;
  pressInPage(params: { stroke: Keystroke; forText?: boolean }): boolean;
  insertInPage(params: { text: string }): void;
  /** Throws `rejected` when the field lost some of what was typed into it. */
  checkTyped(params: { node: NodeId; text: string }): void;
  /** With no direction, brings the element into view. Gives what happened, or nothing when no scroller is there. */
  scroll(params: { node?: NodeId; direction?: Direction }): string | undefined;
  /** `channel` is that of the hooks in the page's own world, which `endWatch` takes out again. */
  watchChanges(params: { channel: string }): void;
  endWatch(params: { channel: string }): void;

  stillness(params: { inputEndedAt: number }): Stillness;
}

export type DriverOperation =
  | { op: 'click'; node: NodeId; at?: Point; count?: number }
  | { op: 'hover'; node: NodeId }
  | { op: 'press'; chord: string }
  | { op: 'type' | 'insert'; text: string }
  | { op: 'sleep'; ms: number }
  | { op: 'settle' }
  | { op: 'hasEffect'; since?: number };

export interface ActEvents {
  drive(params: { requestId: number; operation: DriverOperation }): boolean;
  /** The secrets of the asking frame's own site. */
  secrets(params: { requestId: number }): string[];
  frameGreeted(params: { nonce: string }): void;
}
