/** Waiting submissions, one line for each user, served in turns, so that one user's burst holds up nobody else. */
export class FairQueue {
  readonly #lanes = new Map<number, number[]>();
  readonly #waiting = new Set<number>();

  get size(): number {
    return this.#waiting.size;
  }

  sizeOf(lane: number): number {
    return this.#lanes.get(lane)?.length ?? 0;
  }

  add(lane: number, id: number): void {
    if (!this.#waiting.has(id)) {
      this.#waiting.add(id);
      this.#lanes.set(lane, this.#lanes.get(lane) ?? []);
      this.#lanes.get(lane)!.push(id);
    }
  }

  /** The first of the line whose turn it is, which then goes to the back. `isBusy` ids keep their place. */
  take(isBusy: (id: number) => boolean): number | undefined {
    for (const [lane, ids] of this.#lanes) {
      const index = ids.findIndex((id) => !isBusy(id));
      if (index >= 0) {
        const [id] = ids.splice(index, 1);
        this.#waiting.delete(id!);
        this.#lanes.delete(lane);
        if (ids.length > 0) {
          this.#lanes.set(lane, ids);
        }
        return id;
      }
    }
    return undefined;
  }
}
