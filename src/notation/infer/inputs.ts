// The inputs of an inference. Each is read whenever it is needed, so that only a few are in memory at once.
import { setImmediate } from 'node:timers/promises';
import { MIB } from '../../support/units.js';
import { Lines, type Separators } from './lines.js';

export interface NamedInput {
  readonly name: string;
  /** In bytes, roughly. */
  readonly size: number;
  /** Its bytes, with LF line ends and no byte order mark. */
  read(): Buffer;
  /** Set if blank lines in it are to be ignored. */
  readonly skipsBlankLines?: true;
  readonly separators?: Separators;
}

export interface InferenceProgress {
  type: 'reading' | 'checking';
  done: number;
  total: number;
}

export interface InferenceOptions {
  /** Give a notation even if it accepts some inputs only once their spaces and blank lines are corrected. */
  ignoreBlanks?: boolean | undefined;
  /** Also give the notation with bounds far above those of the inputs. */
  widens?: boolean | undefined;
  signal?: AbortSignal | undefined;
  onProgress?: ((event: InferenceProgress) => void) | undefined;
}

const MAX_SPREAD_INPUTS = 21;
const MAX_SAMPLE_BYTES = 2 * MIB;
/** One or two small inputs leave too many shapes open. */
const MIN_SAMPLE_INPUTS = 3;
const MAX_LARGE_INPUTS = 2;
const MAX_LARGE_BYTES = 16 * MIB;

export const linesOf = ({ name, read, skipsBlankLines, separators }: NamedInput): Lines => {
  const lines = new Lines(name, read(), separators);
  return skipsBlankLines ? lines.withoutBlankLines() : lines;
};

/** Reports progress, and lets an interrupt through, before each input. */
export async function* inTurn(
  inputs: readonly NamedInput[],
  type: InferenceProgress['type'],
  { signal, onProgress }: InferenceOptions,
): AsyncGenerator<NamedInput> {
  for (const [done, input] of inputs.entries()) {
    onProgress?.({ type, done, total: inputs.length });
    await setImmediate();
    signal?.throwIfAborted();
    yield input;
  }
}

const spread = (inputs: readonly NamedInput[], most: number): NamedInput[] =>
  inputs.filter((_, index) => index % Math.max(1, inputs.length / most) < 1);

const firstWithin = (inputs: readonly NamedInput[], maxBytes: number): NamedInput[] => {
  let bytes = 0;
  return inputs.filter(({ size }) => {
    bytes += size;
    return bytes <= maxBytes;
  });
};

/** The inputs in which shapes are sought: the smallest and some of all sizes, as far as the limit on bytes allows. `inputs` are in order of size. */
export const sampleOf = (inputs: readonly NamedInput[]): NamedInput[] => {
  const light = inputs.filter(({ size }) => size <= MAX_SAMPLE_BYTES / 2);
  const spreadOut = [
    ...light.slice(0, MIN_SAMPLE_INPUTS),
    ...spread(light.slice(MIN_SAMPLE_INPUTS), MAX_SPREAD_INPUTS),
  ];
  const sample = firstWithin(spreadOut, MAX_SAMPLE_BYTES);
  const smallest = firstWithin(inputs.slice(0, MIN_SAMPLE_INPUTS), MAX_LARGE_BYTES);
  return [sample, smallest].find(({ length }) => length >= MIN_SAMPLE_INPUTS) ?? inputs.slice(0, smallest.length || 1);
};

/** A few of the inputs that are too large for the sample. */
export const largeOf = (inputs: readonly NamedInput[], sample: readonly NamedInput[]): NamedInput[] => {
  const large = inputs.filter(({ size }) => size > (sample.at(-1)?.size ?? 0));
  return firstWithin(spread(large, MAX_LARGE_INPUTS), MAX_LARGE_BYTES);
};
