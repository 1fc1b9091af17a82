import type { Listener, Topic } from './topics.js';

const TICK_MS = 50;
/** 400 pages a second, so that everyone learns of a start or an announcement at nearly the same time. */
const URGENT_PER_TICK = 20;
/** 40 pages a second. A busy scoreboard changes all the time, so this is a steady load. */
const ROUTINE_PER_TICK = 2;

/** Notifies pages a few at a time, since each then fetches itself again. Further news joins what a page is waiting for. */
export class Pacer {
  readonly #topics = new Map<Listener, Set<Topic>>();
  readonly #urgent = new Set<Listener>();
  readonly #routine = new Set<Listener>();
  #timer: NodeJS.Timeout | undefined;

  add(listener: Listener, topic: Topic, isUrgent: boolean): void {
    this.#topics.set(listener, (this.#topics.get(listener) ?? new Set<Topic>()).add(topic));
    (isUrgent ? this.#urgent : this.#routine).add(listener);
    this.#timer ??= setInterval(() => this.#tick(), TICK_MS).unref();
  }

  remove(listener: Listener): void {
    this.#topics.delete(listener);
    this.#urgent.delete(listener);
    this.#routine.delete(listener);
  }

  #tick(): void {
    const next =
      this.#urgent.size > 0
        ? [...this.#urgent].slice(0, URGENT_PER_TICK)
        : [...this.#routine].slice(0, ROUTINE_PER_TICK);
    for (const listener of next) {
      const topics = [...(this.#topics.get(listener) ?? [])];
      this.remove(listener);
      listener.notify(topics);
    }
    if (this.#topics.size === 0) {
      clearInterval(this.#timer);
      this.#timer = undefined;
    }
  }
}
