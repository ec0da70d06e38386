// The browser closes the native port on any message over 1 MiB, so longer ones travel as slices of their JSON.

/** A UTF-16 unit of JSON takes at most 3 bytes when it is quoted again. */
const SLICE_UNITS = 340_000;

interface Chunk {
  chunk: string;
  last: boolean;
}

function isChunk(part: unknown): part is Chunk {
  return typeof part === 'object' && part !== null && 'chunk' in part && typeof part.chunk === 'string';
}

const isHighSurrogate = (unit: number) => unit >= 0xd800 && unit <= 0xdbff;

/** The parts must be sent in order, with no other message between them. */
export function toChunks(message: unknown): unknown[] {
  const json = JSON.stringify(message);
  if (json.length <= SLICE_UNITS && !isChunk(message)) return [message];
  const chunks: Chunk[] = [];
  for (let start = 0; start < json.length; ) {
    let end = start + SLICE_UNITS;
    if (isHighSurrogate(json.charCodeAt(end - 1))) end--;
    chunks.push({ chunk: json.slice(start, end), last: end >= json.length });
    start = end;
  }
  return chunks;
}

export class ChunkJoiner {
  #slices: string[] = [];

  /** Gives the message once it is whole. */
  push(part: unknown): unknown {
    if (!isChunk(part)) return part;
    this.#slices.push(part.chunk);
    return part.last ? JSON.parse(this.#slices.splice(0).join('')) : undefined;
  }
}
