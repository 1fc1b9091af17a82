/** A first-come queue for a fixed number of slots, where one task may take them all. */
export class Slots {
  readonly size: number;
  #free: number;
  readonly #waiting: { count: number; admit: () => void }[] = [];

  constructor(size: number) {
    this.size = size;
    this.#free = size;
  }

  async take<Result>(count: number, task: () => Promise<Result>): Promise<Result> {
    await new Promise<void>((admit) => {
      this.#waiting.push({ count, admit });
      this.#admit();
    });
    try {
      return await task();
    } finally {
      this.#free += count;
      this.#admit();
    }
  }

  #admit(): void {
    while (this.#waiting[0] !== undefined && this.#waiting[0].count <= this.#free) {
      const { count, admit } = this.#waiting.shift()!;
      this.#free -= count;
      admit();
    }
  }
}
