import type { Readable } from 'node:stream';

/** Reads lines and counted bytes from a stream, for one reader at a time. Rejects once the stream has closed. */
export class Inbox {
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

  async #next(): Promise<Buffer> {
    while (this.#chunks.length === 0) {
      if (this.#closed) {
        throw new Error('the stream closed');
      }
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
      });
    }
    return this.#chunks.shift()!;
  }

  #putBack(rest: Buffer): void {
    if (rest.length > 0) {
      this.#chunks.unshift(rest);
    }
  }

  async line(): Promise<string> {
    let bytes = await this.#next();
    while (!bytes.includes(0x0a)) {
      bytes = Buffer.concat([bytes, await this.#next()]);
    }
    const end = bytes.indexOf(0x0a);
    this.#putBack(bytes.subarray(end + 1));
    return bytes.toString('utf8', 0, end);
  }

  async bytes(size: number): Promise<Buffer> {
    const bytes = Buffer.allocUnsafe(size);
    for (let filled = 0; filled < size; ) {
      const chunk = await this.#next();
      const count = chunk.copy(bytes, filled);
      this.#putBack(chunk.subarray(count));
      filled += count;
    }
    return bytes;
  }
}
