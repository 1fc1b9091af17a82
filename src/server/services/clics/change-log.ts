import { randomBytes } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { required } from '../../../support/required.js';
import { AUDIENCES, ITEM_TYPES, type Item, type ItemType } from './item.js';

/** Kept besides one for each item, since one edit can change every item. */
const SPARE_CHANGES = 20_000;

interface Entry {
  item: Item;
  /** The positions of the change that added the object, and of the one that made this version of it. */
  addedAt: number;
  changedAt: number;
}

export interface Change {
  before: Entry | undefined;
  after: Entry | undefined;
}

/**
 * A contest's objects, and their latest changes. All readers share it, and each holds only a position, which is a
 * number of changes. Make each round of changes in the order of ITEM_TYPES and end it with `settle`. Then no reader
 * ever has an object that refers to a missing one.
 */
export class ChangeLog {
  /** Differs whenever earlier positions can no longer be continued from. */
  secret: Buffer = randomBytes(32);
  readonly #entries = new Map(ITEM_TYPES.map((type) => [type, new Map<string, Entry>()]));
  #changes: Change[] = [];
  #firstPosition = 0;
  /** Removals, and changes that hide an item from someone. */
  #postponed: [ItemType, string, Item | undefined][] = [];

  get position(): number {
    return this.#firstPosition + this.#changes.length;
  }

  canContinueFrom(position: number): boolean {
    return this.#firstPosition <= position && position <= this.position;
  }

  /** At most `count` of those that follow the position. */
  changesAfter(position: number, count = Number.POSITIVE_INFINITY): Change[] {
    const start = position - this.#firstPosition;
    return this.#changes.slice(start, start + count);
  }

  find(type: ItemType, id = ''): Item | undefined {
    return this.#ofType(type).get(id)?.item;
  }

  /** The items as they were at a position that can be continued from, the first added first. */
  itemsAt(position: number, type: ItemType): Item[] {
    const replaced = this.changesAfter(position).flatMap(({ before }) => (before?.item.type === type ? before : []));
    return [...this.#ofType(type).values(), ...replaced]
      .filter(({ changedAt }) => changedAt <= position)
      .sort((a, b) => a.addedAt - b.addedAt)
      .map(({ item }) => item);
  }

  put(item: Item): void {
    const known = this.find(item.type, item.id);
    if (known !== undefined && AUDIENCES.indexOf(item.audience) < AUDIENCES.indexOf(known.audience)) {
      this.#postponed.push([item.type, item.id, item]);
    } else if (known === undefined || !isDeepStrictEqual(known, item)) {
      this.#record(item.type, item.id, item);
    }
  }

  /** Makes these the only items of their type. */
  putAll(type: ItemType, items: readonly Item[]): void {
    const ids = new Set(items.map(({ id }) => id));
    for (const id of this.#ofType(type).keys()) {
      if (!ids.has(id)) {
        this.remove(type, id);
      }
    }
    for (const item of items) {
      this.put(item);
    }
  }

  remove(type: ItemType, id: string): void {
    if (this.#ofType(type).has(id)) {
      this.#postponed.push([type, id, undefined]);
    }
  }

  /** For an item that nothing refers to. */
  removeAtOnce(type: ItemType, id: string): void {
    if (this.#ofType(type).has(id)) {
      this.#record(type, id, undefined);
    }
  }

  /** Makes the postponed changes in reverse, so that an object goes after those that refer to it. */
  settle(): void {
    for (const [type, id, item] of this.#postponed.splice(0).reverse()) {
      this.#record(type, id, item);
    }
    const kept = [...this.#entries.values()].reduce((sum, { size }) => sum + size, SPARE_CHANGES);
    if (this.#changes.length > kept + SPARE_CHANGES) {
      this.#firstPosition += this.#changes.length - kept;
      this.#changes = this.#changes.slice(-kept);
    }
  }

  /** Every reader has to start again. */
  forgetChanges(): void {
    this.#firstPosition = this.position;
    this.#changes = [];
    this.secret = randomBytes(32);
  }

  #ofType(type: ItemType): Map<string, Entry> {
    return required(this.#entries.get(type), `the ${type}`);
  }

  #record(type: ItemType, id: string, item: Item | undefined): void {
    const entries = this.#ofType(type);
    const before = entries.get(id);
    const changedAt = this.position + 1;
    const after = item && { item, addedAt: before?.addedAt ?? changedAt, changedAt };
    if (after === undefined) {
      entries.delete(id);
    } else {
      entries.set(id, after);
    }
    this.#changes.push({ before, after });
  }
}
