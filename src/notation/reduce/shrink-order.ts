// The order in which to try deletions and smaller numbers: the largest change first.

export interface Chunk {
  start: number;
  size: number;
}

/** Lists the chunks to try deleting from a sequence, none longer than `maxSize`. */
export type ChunkOrder = (length: number, maxSize: number) => Iterable<Chunk>;

/** In a sequence up to this long, chunks start at every position. */
const SHORT_LENGTH = 16;

/** `largest`, half of it, and so on down to one. */
function* halvings(largest: number): Generator<number> {
  for (let size = largest; size >= 1; size = size === 1 ? 0 : Math.ceil(size / 2)) {
    yield size;
  }
}

/** The last and the first chunk of each size. These take few tries to find the length that a bug needs. */
export function* endChunks(length: number, maxSize: number): Generator<Chunk> {
  for (const size of halvings(maxSize)) {
    yield { start: length - size, size };
    yield { start: 0, size };
  }
}

/** For each size, chunks that cover the whole sequence. */
export function* allChunks(length: number, maxSize: number): Generator<Chunk> {
  for (const size of halvings(maxSize)) {
    for (let start = 0; start < length; start += length <= SHORT_LENGTH ? 1 : size) {
      yield { start: Math.min(start, length - size), size };
    }
  }
}

/** Numbers nearer to zero than `value`: 0, 1, 2, about its square root, then ever closer to `value`. */
export function* nearerZero(value: bigint): Generator<bigint> {
  const sign = value < 0n ? -1n : 1n;
  const bits = BigInt((sign * value).toString(2).length);
  const smallest = [0n, sign, 2n * sign, sign * ((sign * value) >> (bits / 2n))];
  yield* new Set(smallest.filter((other) => sign * other < sign * value));
  for (let step = value / 2n; step !== 0n; step /= 2n) {
    yield value - step;
  }
}
