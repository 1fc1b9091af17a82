// Bounds the validations that one test set spends on replacing rejected inputs, and notes which ways of doing so pay.
// Tests take their turns in order, so the number of jobs changes nothing.

/** Each test adds its share, and what it does not use is left for the later ones. */
const CHECKS = { atStart: 100, perTest: 3 };

/** A long input counts as one more check for each so many bytes. */
const BYTES_PER_CHECK = 1_000_000;

/** A valid input with less than this share of the rejected one's bytes serves only if no larger one is found. */
const ENOUGH_SHARE = 1 / 4;

export class Retries {
  checksLeft = CHECKS.atStart;
  /** The tiny inputs that the test set has so far. */
  readonly tinyInputs = new Set<string>();
  readonly #records = new Map<string, { checks: number; gain: number }>();

  /** Half of what is left, or none if a test has so far cost this method more than that. */
  checksFor(method: string): number {
    const { checks = 0, gain = 0 } = this.#records.get(method) ?? {};
    const offered = Math.ceil(this.checksLeft / 2);
    return checks / (gain + 1) <= offered ? offered : 0;
  }

  /** `gain` is 1 for a test of the wanted size, and less for a smaller one. */
  record(method: string, checks: number, gain: number): void {
    const before = this.#records.get(method) ?? { checks: 0, gain: 0 };
    this.#records.set(method, { checks: before.checks + checks, gain: before.gain + gain });
    this.checksLeft -= checks;
  }
}

/** Starts `makeInput` at once. Its `turn` comes when every earlier call has ended. */
export type WithTurn = <Result>(makeInput: (turn: Promise<Retries>) => Promise<Result>) => Promise<Result>;

export const takingTurns = (): WithTurn => {
  const retries = new Retries();
  let earlier: Promise<unknown> = Promise.resolve();
  return (makeInput) => {
    const turn = earlier.then(() => {
      retries.checksLeft += CHECKS.perTest;
      return retries;
    });
    const result = makeInput(turn);
    earlier = Promise.allSettled([turn, result]).then(() => undefined);
    return result;
  };
};

/** `items` is how many the input has, if that is known. */
export type IsValid = (input: Buffer, items?: number) => Promise<boolean>;

/** A way to come by a valid input. */
export interface Method {
  name: string;
  find(isValid: IsValid): Promise<Buffer | undefined>;
}

/** The first valid input that is large enough, or else the largest. Without `retries`, checks are not counted. */
export const replaceInput = async (
  rejected: Buffer,
  methods: readonly Method[],
  isValid: IsValid,
  retries: Retries | undefined,
): Promise<Buffer | undefined> => {
  let best: Buffer | undefined;
  for (const { name, find } of methods) {
    const maxChecks = retries?.checksFor(name) ?? Number.POSITIVE_INFINITY;
    let checks = 0;
    let accepted: Buffer | undefined;
    const check: IsValid = async (input, items) => {
      if (checks >= maxChecks) {
        return false;
      }
      checks += 1 + Math.floor(input.length / BYTES_PER_CHECK);
      accepted = (await isValid(input, items)) ? input : accepted;
      return accepted === input;
    };
    const found = maxChecks > 0 ? await find(check) : undefined;
    retries?.record(name, checks, Math.min(1, (found?.length ?? 0) / Math.max(1, rejected.length)));
    if (found !== undefined && found.length >= (best?.length ?? 0)) {
      // The validator's answer is remembered for that very buffer.
      best = accepted?.equals(found) ? accepted : found;
    }
    if (best !== undefined && best.length >= ENOUGH_SHARE * rejected.length) {
      break;
    }
  }
  return best;
};
