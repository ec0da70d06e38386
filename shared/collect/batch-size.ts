import type { RowBatch } from '../protocol/collect';

export function batchSize(batch: RowBatch | undefined): number {
  if (!batch) return 0;
  return 'cards' in batch ? batch.cards.length : batch.rows.length;
}
