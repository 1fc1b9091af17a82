export interface Chunk {
  start: number;
  size: number;
}

/** `most`, half of it, and so on down to one. */
export function* halvings(most: number): Generator<number> {
  for (let size = most; size >= 1; size = size === 1 ? 0 : Math.ceil(size / 2)) {
    yield size;
  }
}

/** The last and the first chunk of each size. They find a length that a bug needs in few tries. */
export function* endChunks(length: number, most: number): Generator<Chunk> {
  for (const size of halvings(most)) {
    yield { start: length - size, size };
    yield { start: 0, size };
  }
}

const SHORT = 16;

/** Chunks that tile a length, large ones first. In a short one they start everywhere. */
export function* allChunks(length: number, most: number): Generator<Chunk> {
  for (const size of halvings(most)) {
    for (let start = 0; start < length; start += length <= SHORT ? 1 : size) {
      yield { start: Math.min(start, length - size), size };
    }
  }
}

/** Numbers nearer to zero than `value`, boldest first, ending one step from it. */
export function* nearerZero(value: bigint): Generator<bigint> {
  const sign = value < 0n ? -1n : 1n;
  const bits = BigInt((sign * value).toString(2).length);
  const bold = [0n, sign, 2n * sign, sign * ((sign * value) >> (bits / 2n))];
  yield* new Set(bold.filter((other) => sign * other < sign * value));
  for (let step = value / 2n; step !== 0n; step /= 2n) {
    yield value - step;
  }
}
