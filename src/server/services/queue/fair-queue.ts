/** The ids of waiting submissions. Their owners take turns, so that one user's burst holds up nobody else. */
export class FairQueue {
  /** In the order of the owners' turns. */
  readonly #idsByOwner = new Map<number, number[]>();
  readonly #waiting = new Set<number>();

  get size(): number {
    return this.#waiting.size;
  }

  sizeFor(owner: number): number {
    return this.#idsByOwner.get(owner)?.length ?? 0;
  }

  /** An id that is already waiting keeps its place. */
  add(owner: number, id: number): void {
    if (this.#waiting.has(id)) {
      return;
    }
    this.#waiting.add(id);
    const ids = this.#idsByOwner.get(owner) ?? [];
    ids.push(id);
    this.#idsByOwner.set(owner, ids);
  }

  /** Removes the oldest id of the owner whose turn it is. Ids for which `isBusy` is true keep their place. */
  take(isBusy: (id: number) => boolean): number | undefined {
    for (const [owner, ids] of this.#idsByOwner) {
      const id = ids.find((waiting) => !isBusy(waiting));
      if (id !== undefined) {
        ids.splice(ids.indexOf(id), 1);
        this.#waiting.delete(id);
        this.#idsByOwner.delete(owner);
        if (ids.length > 0) {
          this.#idsByOwner.set(owner, ids);
        }
        return id;
      }
    }
    return undefined;
  }
}
