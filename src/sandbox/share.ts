import { onAbort } from '../support/signals.js';

/** Time that was used this long ago counts half. */
const HALF_LIFE_MS = 10_000;
const MEAN_LIFE_MS = HALF_LIFE_MS / Math.LN2;
/** The longest pause between two runs for which a slot is kept. */
const KEEP_MS = 1000;

/** One owner's use of the job slots. */
export class Share {
  readonly #onRelease: () => void;
  /** The pieces of work that have made a run and may make another, each as the signal of its end. */
  readonly #unfinished = new Set<AbortSignal>();
  #keepTimer: NodeJS.Timeout | undefined;
  #usedMs = 0;
  #measuredAt = 0;
  #slotsHeld = 0;

  /** `onRelease` is called when a slot need not be kept any longer. */
  constructor(onRelease: () => void) {
    this.#onRelease = onRelease;
  }

  /**
   * How long it has held slots for, the recent past counting most. It is rounded, so that whoever has waited for long
   * enough is level with a newcomer.
   */
  usedMs(now: number): number {
    return Math.round(this.#exactUsedMs(now));
  }

  /** It is charged for this many slots from now on. */
  hold(slots: number, now: number): void {
    this.#usedMs = this.#exactUsedMs(now);
    this.#measuredAt = now;
    this.#slotsHeld = slots;
  }

  /** It counts at least as if it had always held one slot. */
  chargeForSlowRun(now: number): void {
    this.#usedMs = Math.max(this.#exactUsedMs(now), MEAN_LIFE_MS);
    this.#measuredAt = now;
  }

  /** Whether another run is likely to follow at once, as when the output of the last is being checked. */
  get expectsRun(): boolean {
    return this.#keepTimer !== undefined;
  }

  /** Notes that a run has ended, of the work whose end `ended` signals. */
  expectRun(ended: AbortSignal): void {
    if (ended.aborted) {
      return;
    }
    if (!this.#unfinished.has(ended)) {
      this.#unfinished.add(ended);
      onAbort(ended, () => {
        this.#unfinished.delete(ended);
        if (this.#unfinished.size === 0) {
          this.#release();
        }
      });
    }
    clearTimeout(this.#keepTimer);
    this.#keepTimer = setTimeout(() => this.#release(), KEEP_MS);
  }

  #exactUsedMs(now: number): number {
    const weight = 0.5 ** ((now - this.#measuredAt) / HALF_LIFE_MS);
    return this.#usedMs * weight + this.#slotsHeld * MEAN_LIFE_MS * (1 - weight);
  }

  #release(): void {
    clearTimeout(this.#keepTimer);
    this.#keepTimer = undefined;
    this.#onRelease();
  }
}
