import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ChunkJoiner, toChunks } from '#shared/protocol/chunks';
import { encodeFrame, FrameDecoder } from '../../../host/ipc/frames';

const SEEDED = { seed: 1, numRuns: 50 };
const messages = fc
  .array(fc.jsonValue({ stringUnit: 'binary', maxDepth: 2 }), { minLength: 1, maxLength: 4 })
  .map((values) => JSON.parse(JSON.stringify(values)));

function decode(pieces, maxBytes = 2 ** 20) {
  const decoder = new FrameDecoder(maxBytes);
  return pieces.flatMap((piece) => [...decoder.push(piece)]);
}

describe('frames', () => {
  test('survive a split at every byte', () => {
    const property = fc.property(messages, (sent) => {
      const bytes = Buffer.concat(sent.map(encodeFrame));
      for (let at = 0; at <= bytes.length; at++) {
        expect(decode([bytes.subarray(0, at), bytes.subarray(at)])).toEqual(sent);
      }
      expect(decode([...bytes].map((byte) => Buffer.of(byte)))).toEqual(sent);
    });
    fc.assert(property, SEEDED);
  });

  test('are refused by their header when too long', () => {
    expect(() => decode([encodeFrame('x'.repeat(100)).subarray(0, 4)], 64)).toThrow(/too long/);
  });

  test('that come before a bad one are still given', () => {
    const frames = new FrameDecoder(64).push(Buffer.concat([encodeFrame('good'), Buffer.from('\x01\0\0\0{')]));
    expect(frames.next().value).toBe('good');
    expect(() => frames.next()).toThrow(SyntaxError);
  });
});

describe('chunks', () => {
  function across(message) {
    const joiner = new ChunkJoiner();
    // Decoding with the browser's limit shows that each part would pass it.
    return decode(toChunks(message).map(encodeFrame), 2 ** 20).map((part) => joiner.push(part));
  }

  test.each(['a', '"', '\\', '語', '😀', '\0', '\ud800'])('carry a long run of %j under the limit', (unit) => {
    for (const pad of ['', 'x']) {
      const text = pad + unit.repeat(1_100_000);
      const joined = across({ text });
      expect(joined.pop().text === text).toBe(true);
      expect(new Set(joined)).toEqual(new Set([undefined]));
    }
  });

  test('never part the halves of a character', () => {
    for (const text of ['😀'.repeat(400_000), `x${'😀'.repeat(400_000)}`]) {
      expect(toChunks(text).every(({ chunk }) => chunk.isWellFormed())).toBe(true);
    }
  });

  test('leave a short message as it is, unless it looks like a chunk', () => {
    expect(toChunks({ type: 'ready' })).toEqual([{ type: 'ready' }]);
    expect(across({ chunk: '[', last: false })).toEqual([{ chunk: '[', last: false }]);
  });
});
