import { itemAt } from '../support/required.js';
import { onAbort } from '../support/signals.js';

export const MAX_JOBS = 256;

/** How many runs one slot may hold: the one under way and those queued behind it. */
export const MAX_RUNS_PER_SLOT = 16;
/** After a run this short, waking the judge to ask for the next is much of the cost. */
const SHORT_RUN_MS = 10;
/** A slot that has finished no run from one check to the next is stuck. */
const CHECK_INTERVAL_MS = 25;
const MAX_REMEMBERED_PROGRAMS = 256;

export interface SlotRequest {
  program: string;
  /** Every other slot must be empty, and stay so meanwhile. */
  alone: boolean;
  /** Stopping the run and starting it again in another slot is harmless and cheap. */
  isRepeatable: boolean;
  signal?: AbortSignal | undefined;
}

/** Gets its slot's number, and a signal to use in place of the request's. */
type Task<Result> = (slot: number, signal: AbortSignal | undefined) => Promise<Result>;

interface Run extends SlotRequest {
  /** Counts up in the order of arrival. */
  number: number;
  task: Task<unknown>;
  settle(outcome: Promise<unknown>): void;
}

/** A run's stay in one slot. */
interface Assignment {
  run: Run;
  /** Takes the run back out of the slot. Only a run that was queued behind others has this. */
  requeue: AbortController | undefined;
}

interface Slot {
  /** The first is under way. */
  assigned: Assignment[];
  progress: 'advanced' | 'unchanged' | 'stuck';
}

/** A run alone settles a verdict, which may make the waiting runs unnecessary. So it goes first. */
const byPriority = (a: Run, b: Run): number => {
  if (a.alone !== b.alone) {
    return a.alone ? -1 : 1;
  }
  return a.number - b.number;
};

/**
 * A first-come queue for a fixed number of slots, each of which does one run at a time. When all are busy, a short run
 * may be queued in a slot behind other short ones, so that the slot goes from one to the next without waiting for the
 * judge. That a run will be short is a guess: when a slot gets stuck, its queued runs go back to wait for any slot.
 */
export class Slots {
  readonly size: number;
  readonly #slots: Slot[];
  readonly #waiting: Run[] = [];
  /** The programs whose latest run was short. */
  readonly #quickPrograms = new Set<string>();
  #nextNumber = 0;
  #isCheckScheduled = false;

  constructor(size: number) {
    this.size = size;
    this.#slots = Array.from({ length: size }, () => ({ assigned: [], progress: 'advanced' }));
  }

  /** `task` is called again if the run is requeued, and the result of the earlier call is dropped. */
  async take<Result>(request: SlotRequest, task: Task<Result>): Promise<Result> {
    const stopListening = onAbort(request.signal, () => this.#dropAborted());
    try {
      return (await new Promise<unknown>((settle) => {
        const alone = request.alone && this.size > 1;
        request.signal?.throwIfAborted();
        this.#waiting.push({ ...request, alone, number: this.#nextNumber++, task, settle });
        if (alone) {
          this.#waiting.sort(byPriority);
        }
        this.#assignWaiting();
      })) as Result;
    } finally {
      stopListening();
    }
  }

  /** Notes how long a program's run took, as the guess for its next. */
  record(program: string, wallMs: number): void {
    if (wallMs > SHORT_RUN_MS) {
      this.#quickPrograms.delete(program);
      return;
    }
    if (this.#quickPrograms.size >= MAX_REMEMBERED_PROGRAMS) {
      this.#quickPrograms.clear();
    }
    this.#quickPrograms.add(program);
  }

  #findSlot(run: Run): Slot | undefined {
    // A run alone always gets the first slot.
    const first = itemAt(this.#slots, 0);
    if (run.alone || first.assigned[0]?.run.alone) {
      return this.#slots.every(({ assigned }) => assigned.length === 0) ? first : undefined;
    }
    let best: Slot | undefined;
    let fewest = run.isRepeatable && this.#quickPrograms.has(run.program) ? MAX_RUNS_PER_SLOT : 1;
    for (const slot of this.#slots) {
      const { assigned, progress } = slot;
      if (
        assigned.length < fewest &&
        progress !== 'stuck' &&
        assigned.every((other) => this.#quickPrograms.has(other.run.program))
      ) {
        best = slot;
        fewest = assigned.length;
      }
    }
    return best;
  }

  #assignWaiting(): void {
    for (let run = this.#waiting[0]; run !== undefined; run = this.#waiting[0]) {
      const slot = this.#findSlot(run);
      if (slot === undefined) {
        return;
      }
      this.#waiting.shift();
      this.#runInSlot(run, slot);
    }
  }

  /** An aborted run that waited for its turn would hold up its caller, and, if it is to be alone, every other run. */
  #dropAborted(): void {
    for (const run of this.#waiting.splice(0)) {
      if (run.signal?.aborted) {
        run.settle(Promise.reject(run.signal.reason));
      } else {
        this.#waiting.push(run);
      }
    }
    this.#assignWaiting();
  }

  async #runInSlot(run: Run, slot: Slot): Promise<void> {
    const { signal } = run;
    const requeue = slot.assigned.length > 0 && !signal?.aborted ? new AbortController() : undefined;
    const assignment = { run, requeue };
    if (slot.assigned.push(assignment) === 1) {
      slot.progress = 'advanced';
    } else {
      this.#scheduleCheck();
    }
    const stopListening = requeue && onAbort(signal, () => requeue.abort(signal?.reason));
    const outcome = run.task(this.#slots.indexOf(slot), requeue?.signal ?? signal);
    await outcome.catch(() => undefined);
    stopListening?.();
    if (slot.assigned.includes(assignment)) {
      slot.assigned.splice(slot.assigned.indexOf(assignment), 1);
      slot.progress = 'advanced';
      run.settle(outcome);
      this.#assignWaiting();
    }
  }

  #scheduleCheck(): void {
    if (!this.#isCheckScheduled) {
      this.#isCheckScheduled = true;
      // setImmediate lets replies be read first, in case the judge itself was busy.
      setTimeout(() => setImmediate(() => this.#requeueFromStuckSlots()), CHECK_INTERVAL_MS).unref();
    }
  }

  #requeueFromStuckSlots(): void {
    this.#isCheckScheduled = false;
    for (const slot of this.#slots.filter(({ assigned }) => assigned.length > 1)) {
      if (slot.progress === 'advanced') {
        slot.progress = 'unchanged';
        this.#scheduleCheck();
        continue;
      }
      slot.progress = 'stuck';
      for (const { run, requeue } of slot.assigned.splice(1)) {
        requeue?.abort();
        this.#waiting.push(run);
      }
      this.#waiting.sort(byPriority);
    }
    this.#dropAborted();
  }
}
