import { onAbort } from '../support/signals.js';

export const MAX_JOBS = 256;

/** How many runs one slot may hold: the one under way and those in line behind it. */
export const MAX_RUNS_PER_SLOT = 16;
/** After a run this short, waking the judge to ask for the next is much of the cost. */
const BRIEF_MS = 10;
/** A line that has not moved from one look to the next is stuck. */
const LOOK_MS = 25;
const MAX_REMEMBERED = 256;

export interface Claim {
  program: string;
  /** Every other slot must be empty, and stay so meanwhile. */
  alone: boolean;
  /** Stopping it and beginning it again elsewhere is harmless and cheap. */
  isRepeatable: boolean;
  signal?: AbortSignal | undefined;
}

/** Gets its slot's number, and a signal to use in place of the claim's. */
type Task<Result> = (slot: number, signal: AbortSignal | undefined) => Promise<Result>;

interface Ticket extends Claim {
  number: number;
  task: Task<unknown>;
  settle(outcome: Promise<unknown>): void;
}

interface Place {
  ticket: Ticket;
  /** Only for one that got in line behind others. */
  recall: AbortController | undefined;
}

interface Line {
  places: Place[];
  state: 'moved' | 'still' | 'stuck';
}

/** A run alone settles a verdict, which may well spare those that wait. So it goes first. */
const byTurn = (a: Ticket, b: Ticket): number => Number(b.alone) - Number(a.alone) || a.number - b.number;

/**
 * A first-come queue for a fixed number of slots, each of which does one run at a time. When all are busy, a brief run
 * may get in line behind other brief ones, so that a slot goes from one to the next without waiting for the judge.
 * Brief is a guess: when a line gets stuck, those behind its head are recalled, and wait for any slot again.
 */
export class Slots {
  readonly size: number;
  readonly #lines: Line[];
  readonly #waiting: Ticket[] = [];
  /** The programs whose latest run was brief. */
  readonly #brief = new Set<string>();
  #issued = 0;
  #willLook = false;

  constructor(size: number) {
    this.size = size;
    this.#lines = Array.from({ length: size }, () => ({ places: [], state: 'moved' }));
  }

  /** `task` is called again after a recall, and whatever the earlier call gives is dropped. */
  async take<Result>(claim: Claim, task: Task<Result>): Promise<Result> {
    const stopListening = onAbort(claim.signal, () => this.#dropAborted());
    try {
      return (await new Promise<unknown>((settle) => {
        const alone = claim.alone && this.size > 1;
        claim.signal?.throwIfAborted();
        this.#waiting.push({ ...claim, alone, number: this.#issued++, task, settle });
        if (alone) {
          this.#waiting.sort(byTurn);
        }
        this.#admit();
      })) as Result;
    } finally {
      stopListening();
    }
  }

  /** Notes how long a program's run took, as the guess for its next. */
  record(program: string, wallMs: number): void {
    if (wallMs > BRIEF_MS) {
      this.#brief.delete(program);
      return;
    }
    if (this.#brief.size >= MAX_REMEMBERED) {
      this.#brief.clear();
    }
    this.#brief.add(program);
  }

  #lineFor(ticket: Ticket): Line | undefined {
    const lines = this.#lines;
    if (ticket.alone || lines[0]!.places[0]?.ticket.alone) {
      return lines.every(({ places }) => places.length === 0) ? lines[0] : undefined;
    }
    let best: Line | undefined;
    let shortest = ticket.isRepeatable && this.#brief.has(ticket.program) ? MAX_RUNS_PER_SLOT : 1;
    for (const line of lines) {
      const { places, state } = line;
      if (
        places.length < shortest &&
        state !== 'stuck' &&
        places.every((place) => this.#brief.has(place.ticket.program))
      ) {
        [best, shortest] = [line, places.length];
      }
    }
    return best;
  }

  #admit(): void {
    while (this.#waiting.length > 0) {
      const line = this.#lineFor(this.#waiting[0]!);
      if (line === undefined) {
        return;
      }
      this.#serve(this.#waiting.shift()!, line);
    }
  }

  /** An aborted run that waited for its turn would hold up its caller, and, if it is to be alone, everyone. */
  #dropAborted(): void {
    for (const ticket of this.#waiting.splice(0)) {
      if (ticket.signal?.aborted) {
        ticket.settle(Promise.reject(ticket.signal.reason));
      } else {
        this.#waiting.push(ticket);
      }
    }
    this.#admit();
  }

  async #serve(ticket: Ticket, line: Line): Promise<void> {
    const { signal } = ticket;
    const recall = line.places.length > 0 && !signal?.aborted ? new AbortController() : undefined;
    const place = { ticket, recall };
    if (line.places.push(place) === 1) {
      line.state = 'moved';
    } else {
      this.#lookLater();
    }
    const stopListening = recall && onAbort(signal, () => recall.abort(signal!.reason));
    const outcome = ticket.task(this.#lines.indexOf(line), recall?.signal ?? signal);
    await outcome.catch(() => undefined);
    stopListening?.();
    if (line.places.includes(place)) {
      line.places.splice(line.places.indexOf(place), 1);
      line.state = 'moved';
      ticket.settle(outcome);
      this.#admit();
    }
  }

  #lookLater(): void {
    if (!this.#willLook) {
      this.#willLook = true;
      // The second step lets replies be read first, in case the judge itself was busy.
      setTimeout(() => setImmediate(() => this.#look()), LOOK_MS).unref();
    }
  }

  #look(): void {
    this.#willLook = false;
    for (const line of this.#lines.filter(({ places }) => places.length > 1)) {
      line.state = line.state === 'moved' ? 'still' : 'stuck';
      if (line.state === 'still') {
        this.#lookLater();
        continue;
      }
      for (const { ticket, recall } of line.places.splice(1)) {
        recall?.abort();
        this.#waiting.push(ticket);
      }
      this.#waiting.sort(byTurn);
    }
    this.#dropAborted();
  }
}
