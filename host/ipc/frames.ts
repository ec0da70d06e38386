// Native messaging's framing, used on the socket too: a 32-bit byte count, then that much UTF-8 JSON.
// The count is in the machine's byte order, which is little-endian wherever Chrome runs.
import type { Readable } from 'node:stream';

const HEADER_BYTES = 4;

export function encodeFrame(message: unknown): Buffer {
  const json = JSON.stringify(message);
  const frame = Buffer.allocUnsafe(HEADER_BYTES + Buffer.byteLength(json));
  frame.writeUInt32LE(frame.length - HEADER_BYTES);
  frame.write(json, HEADER_BYTES);
  return frame;
}

export class FrameDecoder {
  readonly #maxBytes: number;
  #pieces: Buffer[] = [];
  #held = 0;
  #bodyBytes: number | undefined;

  constructor(maxBytes: number) {
    this.#maxBytes = maxBytes;
  }

  /** Gives the messages that `data` completes. Throws on a frame that is too long or not JSON. */
  *push(data: Buffer): Generator {
    this.#pieces.push(data);
    this.#held += data.length;
    while (this.#held >= (this.#bodyBytes ?? HEADER_BYTES)) {
      if (this.#bodyBytes === undefined) {
        this.#bodyBytes = this.#take(HEADER_BYTES).readUInt32LE();
        if (this.#bodyBytes > this.#maxBytes) throw new Error(`a frame of ${this.#bodyBytes} bytes is too long`);
      } else {
        const body = this.#take(this.#bodyBytes);
        this.#bodyBytes = undefined;
        yield JSON.parse(body.toString());
      }
    }
  }

  #take(bytes: number): Buffer {
    const [first] = this.#pieces;
    const all = first?.length === this.#held ? first : Buffer.concat(this.#pieces);
    this.#held -= bytes;
    this.#pieces = this.#held ? [all.subarray(bytes)] : [];
    return all.subarray(0, bytes);
  }
}

/** Nothing after a bad frame can be trusted, so one, or a throw from `onMessage`, destroys the stream. */
export function readFrames(stream: Readable, maxBytes: number, onMessage: (message: unknown) => void): void {
  const decoder = new FrameDecoder(maxBytes);
  stream.on('data', (data: Buffer) => {
    try {
      for (const message of decoder.push(data)) onMessage(message);
    } catch (error) {
      stream.destroy(error as Error);
    }
  });
}
