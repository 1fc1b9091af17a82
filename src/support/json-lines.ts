// A file with a JSON value on each line, for more data than should be in memory at once.
import { closeSync, readSync, writeFileSync } from 'node:fs';
import { fileError } from './errors.js';
import { MIB } from './units.js';

/** Where a line is in its file, in bytes and without the line feed. */
export interface Line {
  start: number;
  length: number;
}

const forgottenFiles = new FinalizationRegistry<number>(closeSync);

export class JsonLinesFile {
  readonly #descriptor: number;
  readonly #name: string;
  #appendedBytes = 0;
  #lastRead: { line: Line; value: unknown } | undefined;

  /** Takes over an open file, and closes it on `close` or once nothing refers to this object. `name` is for errors. */
  constructor(descriptor: number, name: string) {
    this.#descriptor = descriptor;
    this.#name = name;
    forgottenFiles.register(this, descriptor, this);
  }

  /** For a file that was empty when it was opened. */
  append(value: unknown): Line {
    const bytes = Buffer.from(`${JSON.stringify(value)}\n`);
    try {
      writeFileSync(this.#descriptor, bytes);
    } catch (error) {
      throw fileError('system', 'write', this.#name, error);
    }
    const line = { start: this.#appendedBytes, length: bytes.length - 1 };
    this.#appendedBytes += bytes.length;
    return line;
  }

  *lines(): Generator<Line> {
    const buffer = Buffer.allocUnsafe(MIB);
    let start = 0;
    let position = 0;
    for (let chunk = this.#readAt(0, buffer); chunk.length > 0; chunk = this.#readAt(position, buffer)) {
      for (let end = chunk.indexOf('\n'); end !== -1; end = chunk.indexOf('\n', end + 1)) {
        yield { start, length: position + end - start };
        start = position + end + 1;
      }
      position += chunk.length;
    }
    if (position > start) {
      yield { start, length: position - start };
    }
  }

  readText({ start, length }: Line): string {
    return this.#readAt(start, Buffer.allocUnsafe(length)).toString();
  }

  /** Asking for the same line again at once costs nothing, and gives the same object. */
  read(line: Line): unknown {
    if (this.#lastRead?.line !== line) {
      this.#lastRead = { line, value: JSON.parse(this.readText(line)) };
    }
    return this.#lastRead.value;
  }

  close(): void {
    forgottenFiles.unregister(this);
    closeSync(this.#descriptor);
  }

  #readAt(position: number, buffer: Buffer): Buffer {
    try {
      return buffer.subarray(0, readSync(this.#descriptor, buffer, 0, buffer.length, position));
    } catch (error) {
      throw fileError('system', 'read', this.#name, error);
    }
  }
}
