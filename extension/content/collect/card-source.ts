import type { RowBatch } from '#shared/protocol/collect';
import { inOnePass } from '../dom/pass';
import { sightOf } from '../dom/visibility';
import { type CardShape, cardsOf } from './card-lists';
import { leavesOf, partsOf } from './card-parts';
import { type DrawnRow, LOADING, type RowSource } from './row-source';

function numberIn(element: Element | null, attribute: string): number | undefined {
  const value = element?.getAttribute(attribute);
  return value && /^\d+$/.test(value) ? Number(value) : undefined;
}

/** A wall of tiles of different heights is placed by script too, but a new tile may land above an earlier one. */
function isAppendedTo(cards: Element[]): boolean {
  const boxes = cards.slice(0, 12).map((card) => card.getBoundingClientRect());
  return new Set(boxes.map(({ left }) => left)).size > 1 && new Set(boxes.map(({ height }) => height)).size > 2;
}

export class CardSource implements RowSource {
  statedTotal: number | undefined;
  readonly holder = undefined;
  readonly #shape: CardShape;

  constructor(shape: CardShape) {
    this.#shape = shape;
  }

  drawnRows(skips?: (row: Element) => boolean): DrawnRow[] | undefined {
    const cards = cardsOf(this.#shape, skips);
    const [first] = cards ?? [];
    if (!cards || !first) return cards && [];
    this.statedTotal = numberIn(first, 'aria-setsize');
    // A list that reuses its nodes moves them to their places, and keeps them in any order.
    if (sightOf(first)?.floats && !isAppendedTo(cards)) {
      const boxes = new Map(cards.map((card) => [card, card.getBoundingClientRect()]));
      const placeOf = (card: Element) => Math.round(boxes.get(card)?.top ?? 0) * 1e5 + (boxes.get(card)?.left ?? 0);
      cards.sort((a, b) => placeOf(a) - placeOf(b));
    }
    return cards.map((element) => ({ element, index: numberIn(element, 'aria-posinset') }));
  }

  isBlank({ element }: DrawnRow): boolean {
    const text = element.textContent.trim();
    if (text.length > 30) return false;
    const parts = partsOf(element);
    return (
      !parts ||
      LOADING.test(
        leavesOf(parts)
          .map((leaf) => leaf.text)
          .join(''),
      )
    );
  }

  async read(rows: DrawnRow[]): Promise<RowBatch> {
    return { cards: inOnePass(() => rows.map(({ element }) => partsOf(element) ?? { tag: '', classes: [] })) };
  }

  takeWideRows(): number {
    return 0;
  }
}
