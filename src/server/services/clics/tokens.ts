import { type Cipher, createCipheriv, createDecipheriv, createHmac, randomInt } from 'node:crypto';
import type { Reader } from './item.js';

/** A feed first gives the items as they were at one position of the log, and then the changes. */
export interface Place {
  position: number;
  /** How many of the items it has passed, or ALL_ITEMS. */
  items: number;
}

export const ALL_ITEMS: number = 2 ** 32 - 1;

/** A token is a single block, so the mode needs no chaining. */
const CIPHER = 'aes-256-ecb';
const BLOCK_BYTES = 16;

/**
 * The tokens of one connection. They are encrypted, and differ from one connection to the next, since a position counts
 * hidden changes too: it would tell a contestant when another team was judged in a freeze.
 */
export class Tokens {
  readonly #key: Buffer;
  readonly #cipher: Cipher;
  readonly #salt = randomInt(2 ** 32);

  /** A token is good only for the same secret, and for a reader who sees the same. */
  constructor(secret: Buffer, reader: Reader) {
    this.#key = createHmac('sha256', secret).update(JSON.stringify(reader)).digest();
    this.#cipher = createCipheriv(CIPHER, this.#key, null).setAutoPadding(false);
  }

  write({ position, items }: Place): string {
    return this.#cipher.update(Uint32Array.of(position, items, this.#salt, 0)).toString('hex');
  }

  read(token: string): Place | undefined {
    const bytes = Buffer.from(token, 'hex');
    if (bytes.length !== BLOCK_BYTES) {
      return undefined;
    }
    const block = createDecipheriv(CIPHER, this.#key, null).setAutoPadding(false).update(bytes);
    const [position = 0, items = 0, , zero] = new Uint32Array(Uint8Array.from(block).buffer);
    return zero === 0 ? { position, items } : undefined;
  }
}
