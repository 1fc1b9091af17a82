// A frame is two 32-bit sizes, a JSON header, and a body of raw bytes.
import { MIB } from '../../support/units.js';

const PREFIX_BYTES = 8;
const MAX_HEADER_BYTES = 4 * MIB;

export interface Frame {
  header: unknown;
  body: Buffer;
}

/** The body is the parts of `body`, joined. They are not copied. */
export const encodeFrame = (header: unknown, body: readonly Buffer[]): Buffer[] => {
  const start = Buffer.from(' '.repeat(PREFIX_BYTES) + JSON.stringify(header));
  start.writeUInt32LE(start.length - PREFIX_BYTES, 0);
  start.writeUInt32LE(
    body.reduce((size, part) => size + part.length, 0),
    4,
  );
  return [start, ...body];
};

/** Cuts a stream of bytes into frames. */
export class FrameDecoder {
  readonly #maxBodyBytes: number;
  readonly #prefix = Buffer.alloc(PREFIX_BYTES);
  /** What is being filled: the prefix, or the rest of a frame. */
  #target = this.#prefix;
  #filled = 0;

  constructor(maxBodyBytes: number) {
    this.#maxBodyBytes = maxBodyBytes;
  }

  /** The frames that `chunk` completes, as copies. Throws if one is too large, or its header is not JSON. */
  *decode(chunk: Buffer): Generator<Frame> {
    for (let offset = 0; offset < chunk.length; ) {
      const target = this.#target;
      const copied = chunk.copy(target, this.#filled, offset);
      offset += copied;
      this.#filled += copied;
      if (this.#filled < target.length) {
        return;
      }
      this.#filled = 0;
      const headerBytes = this.#prefix.readUInt32LE(0);
      if (target === this.#prefix) {
        const bodyBytes = this.#prefix.readUInt32LE(4);
        if (headerBytes > MAX_HEADER_BYTES || bodyBytes > this.#maxBodyBytes) {
          throw new RangeError('The frame is too large.');
        }
        this.#target = Buffer.allocUnsafe(headerBytes + bodyBytes);
      } else {
        this.#target = this.#prefix;
        yield { header: JSON.parse(target.toString('utf8', 0, headerBytes)), body: target.subarray(headerBytes) };
      }
    }
  }
}
