export const MAX_JOBS = 256;

/** How many runs one slot may hold: the one under way and those in line behind it. */
export const MAX_LINE = 16;
/** After a run this short, waking the judge to ask for the next is much of the cost. */
const BRIEF_MS = 10;
const MAX_REMEMBERED = 256;

export interface Claim {
  program: string;
  /** Every other slot must be empty, and stay so meanwhile. */
  alone: boolean;
}

interface Ticket extends Claim {
  admit(slot: number): void;
}

/**
 * A first-come queue for a fixed number of slots, each of which does one run at a time. When all are busy, a brief run
 * may get in line behind other brief ones, so that a slot goes from one to the next without waiting for the judge.
 */
export class Slots {
  readonly size: number;
  readonly #lines: Set<Ticket>[];
  readonly #waiting: Ticket[] = [];
  /** The programs whose latest run was brief. */
  readonly #brief = new Set<string>();

  constructor(size: number) {
    this.size = size;
    this.#lines = Array.from({ length: size }, () => new Set());
  }

  /** `task` gets its slot's number. */
  async take<Result>({ program, alone }: Claim, task: (slot: number) => Promise<Result>): Promise<Result> {
    let ticket!: Ticket;
    const slot = await new Promise<number>((admit) => {
      ticket = { program, alone: alone && this.size > 1, admit };
      // A run alone settles a verdict, which may well spare those that wait.
      const place = ticket.alone ? this.#waiting.findIndex((other) => !other.alone) : -1;
      this.#waiting.splice(place < 0 ? this.#waiting.length : place, 0, ticket);
      this.#admit();
    });
    try {
      return await task(slot);
    } finally {
      this.#lines[slot]!.delete(ticket);
      this.#admit();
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

  #slotFor(ticket: Ticket): number | undefined {
    const lines = this.#lines;
    if (ticket.alone) {
      return lines.every((line) => line.size === 0) ? 0 : undefined;
    }
    if ([...lines[0]!].some(({ alone }) => alone)) {
      return undefined;
    }
    const isBrief = ({ program }: Ticket): boolean => this.#brief.has(program);
    let [best, shortest] = [undefined as number | undefined, isBrief(ticket) ? MAX_LINE : 1];
    for (const [slot, line] of lines.entries()) {
      if (line.size < shortest && [...line].every(isBrief)) {
        [best, shortest] = [slot, line.size];
      }
    }
    return best;
  }

  #admit(): void {
    for (let ticket = this.#waiting[0]; ticket !== undefined; ticket = this.#waiting[0]) {
      const slot = this.#slotFor(ticket);
      if (slot === undefined) {
        return;
      }
      this.#waiting.shift();
      this.#lines[slot]!.add(ticket);
      ticket.admit(slot);
    }
  }
}
