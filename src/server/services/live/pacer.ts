import type { Listener, Topic } from './topics.js';

const TICK_MS = 50;

/** Notifies pages a few at a time, since each then fetches itself again. Further news joins what a page is waiting for. */
export class Pacer {
  readonly #perTick: number;
  /** The longest waiting first. */
  readonly #waiting = new Map<Listener, Set<Topic>>();
  #timer: NodeJS.Timeout | undefined;

  constructor(pagesPerSecond: number) {
    this.#perTick = (pagesPerSecond * TICK_MS) / 1000;
  }

  add(listener: Listener, topic: Topic): void {
    this.#waiting.set(listener, (this.#waiting.get(listener) ?? new Set<Topic>()).add(topic));
    this.#timer ??= setInterval(() => this.#tick(), TICK_MS).unref();
  }

  remove(listener: Listener): void {
    this.#waiting.delete(listener);
  }

  #tick(): void {
    for (const [listener, topics] of [...this.#waiting].slice(0, this.#perTick)) {
      this.#waiting.delete(listener);
      listener.notify([...topics]);
    }
    if (this.#waiting.size === 0) {
      clearInterval(this.#timer);
      this.#timer = undefined;
    }
  }
}
