import type { ListShape, RowBatch } from '#shared/protocol/collect';
import type { NodeId } from '#shared/snapshot/marks';

export interface ListReading {
  /**
   * `more`: ask again. `rewound`: it was scrolled to its start, which may load earlier rows. `blank`: it has room or
   * placeholders for rows that have yet to come. `end`: nothing more comes by scrolling. `missing`: there is no such list.
   * `hovered`: the pointer is on a row, and should be moved away before this is asked again.
   */
  state: 'more' | 'rewound' | 'blank' | 'end' | 'missing' | 'hovered';
  batch?: RowBatch;
  isNewPage: boolean;
  wideRows: number;
  /** It keeps no room for rows that it has not drawn. */
  isWhole: boolean;
  /** A spinner or the like is shown by it. */
  isBusy: boolean;
}

export interface Pager {
  next?: NodeId;
  /** There is a control for the next page, and it is switched off. */
  isLast: boolean;
  hasPrevious: boolean;
}

export interface CollectApi {
  /** The frame's main list, or the one at `scope`. A higher score makes a likelier main list. */
  findList(params: { scope?: NodeId }): { shape: ListShape; score: number } | null;
  hasListReader(params: { reader: string }): boolean;
  /** Gives rows that `reader` has not given yet, and scrolls on. */
  readList(params: {
    reader: string;
    shape: ListShape;
    /** The control for more has been clicked, and the rows may have been replaced. */
    isTurning: boolean;
    /** Placeholders have had their time. */
    passesBlanks: boolean;
  }): ListReading;
  listPager(params: { reader: string }): Pager;
  listTotals(params: { reader: string }): number[];
  isSwitchedOff(params: { node: NodeId }): boolean;
  /** A target for the same control on the following pages. */
  lastingTarget(params: { node: NodeId }): string;
  asksToSignIn(params: object): boolean;
  /** The value beside each label, or null. */
  labelledValues(params: { labels: string[] }): (string | null)[];
}
