import type { Readable } from 'node:stream';

/** Reads lines and counted bytes from a stream, for one reader at a time. Rejects once the stream has closed. */
export class StreamReader {
  readonly #chunks: Buffer[] = [];
  #closed = false;
  #wake: (() => void) | undefined;

  constructor(stream: Readable) {
    stream.on('data', (chunk: Buffer) => {
      this.#chunks.push(chunk);
      this.#wake?.();
    });
    stream.on('close', () => {
      this.#closed = true;
      this.#wake?.();
    });
  }

  async #nextChunk(): Promise<Buffer> {
    for (;;) {
      const chunk = this.#chunks.shift();
      if (chunk !== undefined) {
        return chunk;
      }
      if (this.#closed) {
        throw new Error('the stream closed');
      }
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
      });
    }
  }

  #putBack(rest: Buffer): void {
    if (rest.length > 0) {
      this.#chunks.unshift(rest);
    }
  }

  async readLine(): Promise<string> {
    let bytes = await this.#nextChunk();
    while (!bytes.includes(0x0a)) {
      bytes = Buffer.concat([bytes, await this.#nextChunk()]);
    }
    const end = bytes.indexOf(0x0a);
    this.#putBack(bytes.subarray(end + 1));
    return bytes.toString('utf8', 0, end);
  }

  async readBytes(size: number): Promise<Buffer> {
    const bytes = Buffer.allocUnsafe(size);
    for (let filled = 0; filled < size; ) {
      const chunk = await this.#nextChunk();
      const count = chunk.copy(bytes, filled);
      this.#putBack(chunk.subarray(count));
      filled += count;
    }
    return bytes;
  }
}
