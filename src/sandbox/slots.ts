import { itemAt } from '../support/required.js';
import { onAbort } from '../support/signals.js';
import type { OwnedWork } from './owner.js';
import { Share } from './share.js';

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
  /** Runs that have none count as one owner's. */
  work?: OwnedWork | undefined;
  signal?: AbortSignal | undefined;
}

/** Gets its slot's number, and a signal to use in place of the request's. */
type Task<Result> = (slot: number, signal: AbortSignal | undefined) => Promise<Result>;

interface Owner {
  share: Share;
  /** In the order of `byPriority`. */
  waiting: Run[];
}

interface Run extends SlotRequest {
  owner: Owner;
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
  /** The first is under way. All are one owner's. */
  assigned: Assignment[];
  progress: 'advanced' | 'unchanged' | 'stuck';
}

/** A run alone settles a verdict, which may make the waiting runs unnecessary. So it goes before its owner's others. */
const byPriority = (a: Run, b: Run): number => {
  if (a.alone !== b.alone) {
    return a.alone ? -1 : 1;
  }
  return a.number - b.number;
};

/**
 * A queue for a fixed number of slots, each of which does one run at a time.
 *
 * The owner who has lately used the slots least goes first, and each owner's runs go in the order of their arrival.
 * Between two runs of an owner, a slot is kept from those who have used more. Otherwise each test of a quick submission
 * would wait for a slow run that had started in the pause before it.
 *
 * When all slots are busy, a short run may be queued in a slot behind other short ones, so that the slot goes from one to
 * the next without waiting for the judge. That a run will be short is a guess: when a slot gets stuck, its queued runs go
 * back to wait for any slot.
 */
export class Slots {
  readonly size: number;
  readonly #slots: Slot[];
  /** By name. An owner is remembered for as long as its past use counts. */
  readonly #owners = new Map<string | undefined, Owner>();
  /** Those that hold a slot, or wait for one. */
  readonly #active = new Set<Owner>();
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
        const owner = this.#activate(request.work?.owner);
        owner.waiting.push({ ...request, owner, alone, number: this.#nextNumber++, task, settle });
        if (alone) {
          owner.waiting.sort(byPriority);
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

  /**
   * Puts the owner of a slow run behind those who have made none lately. By time alone, a compile and many quick tests
   * would soon count for more than that run, and then wait for the next.
   */
  recordSlowRun(work: OwnedWork | undefined): void {
    this.#owners.get(work?.owner)?.share.chargeForSlowRun(performance.now());
  }

  #activate(name: string | undefined): Owner {
    let owner = this.#owners.get(name);
    if (owner === undefined) {
      this.#forgetIdleOwners();
      owner = { share: new Share(() => this.#assignWaiting()), waiting: [] };
      this.#owners.set(name, owner);
    }
    this.#active.add(owner);
    return owner;
  }

  #forgetIdleOwners(): void {
    const now = performance.now();
    for (const [name, owner] of this.#owners) {
      if (!this.#active.has(owner) && owner.share.usedMs(now) === 0) {
        this.#owners.delete(name);
      }
    }
  }

  /** A run alone holds them all. */
  #slotsRunning(owner: Owner): number {
    const own = this.#slots.filter(({ assigned }) => assigned[0]?.run.owner === owner);
    return own[0]?.assigned[0]?.run.alone ? this.size : own.length;
  }

  /** `kept` slots must be left empty, for owners who go before this run's. */
  #findSlot(run: Run, kept: number): Slot | undefined {
    const spare = this.#slots.filter(({ assigned }) => assigned.length === 0).length - kept;
    // A run alone always gets the first slot.
    const first = itemAt(this.#slots, 0);
    if (run.alone || first.assigned[0]?.run.alone) {
      return spare === this.size ? first : undefined;
    }
    if (spare > 0) {
      return this.#slots.find(({ assigned }) => assigned.length === 0);
    }
    return spare === 0 && run.isRepeatable && this.#quickPrograms.has(run.program)
      ? this.#findSlotToQueueIn(run.owner)
      : undefined;
  }

  #findSlotToQueueIn(owner: Owner): Slot | undefined {
    let best: Slot | undefined;
    let fewest = MAX_RUNS_PER_SLOT;
    for (const slot of this.#slots) {
      const { assigned, progress } = slot;
      if (
        assigned[0]?.run.owner === owner &&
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

  /** Stops at the first run that finds no slot, so that none is overtaken for ever. */
  #assignInOrder(owners: readonly Owner[]): void {
    let kept = 0;
    for (const owner of owners) {
      for (let run = owner.waiting[0]; run !== undefined; run = owner.waiting[0]) {
        const slot = this.#findSlot(run, kept);
        if (slot === undefined) {
          return;
        }
        owner.waiting.shift();
        this.#runInSlot(run, slot);
      }
      if (owner.share.expectsRun && this.#slotsRunning(owner) === 0) {
        kept++;
      }
    }
  }

  #assignWaiting(): void {
    const now = performance.now();
    const arrival = ({ waiting }: Owner): number => waiting[0]?.number ?? -1;
    const owners = [...this.#active].sort(
      (a, b) => a.share.usedMs(now) - b.share.usedMs(now) || arrival(a) - arrival(b),
    );
    this.#assignInOrder(owners);
    for (const owner of owners) {
      const { share, waiting } = owner;
      const held = Math.max(this.#slotsRunning(owner), share.expectsRun && waiting.length === 0 ? 1 : 0);
      share.hold(held, now);
      if (held === 0 && waiting.length === 0) {
        this.#active.delete(owner);
      }
    }
  }

  /** An aborted run that waited for its turn would hold up its caller, and, if it is to be alone, every other run. */
  #dropAborted(): void {
    for (const { waiting } of this.#active) {
      for (const run of waiting.splice(0)) {
        if (run.signal?.aborted) {
          run.settle(Promise.reject(run.signal.reason));
        } else {
          waiting.push(run);
        }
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
      if (run.work !== undefined) {
        run.owner.share.expectRun(run.work.ended);
      }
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
        run.owner.waiting.push(run);
        run.owner.waiting.sort(byPriority);
      }
    }
    this.#dropAborted();
  }
}
