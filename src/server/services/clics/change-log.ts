import { randomBytes } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { required } from '../../../support/required.js';
import { ServiceError } from '../service-error.js';
import { AUDIENCES, ITEM_TYPES, type Item, type ItemType } from './item.js';

/** Kept besides one for each item, since one edit can change every item. */
const SPARE_CHANGES = 20_000;

/** A change, and the version of an object that it made. */
export interface Change {
  /** Undefined if it removed the object. */
  item: Item | undefined;
  /** That of the log just after it. */
  position: number;
  /** The object's change before this one, for as long as the log has this one. */
  previous: Change | undefined;
}

/**
 * A contest's objects, and their latest changes. All readers share it, and each holds only a position, which is a
 * number of changes. Make each round of changes in the order of ITEM_TYPES and end it with `settle`. Then no reader
 * ever has an object that refers to a missing one.
 */
export class ChangeLog {
  /** Differs whenever earlier positions can no longer be continued from. */
  secret: Buffer = randomBytes(32);
  /** Each object's latest change, by type and id. */
  readonly #latest = new Map(ITEM_TYPES.map((type) => [type, new Map<string, Change>()]));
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
  changesAfter(position: number, count: number): Change[] {
    const start = position - this.#firstPosition;
    return this.#changes.slice(start, start + count);
  }

  find(type: ItemType, id = ''): Item | undefined {
    return this.#ofType(type).get(id)?.item;
  }

  /**
   * The items as they were at a position, the first added first. The log may change meanwhile, so that a slow reader
   * needs no copy of them. Throws once the position can no longer be continued from.
   */
  *itemsAt(position: number, types: readonly ItemType[]): Generator<Item> {
    for (const type of types) {
      for (const latest of this.#ofType(type).values()) {
        if (!this.canContinueFrom(position)) {
          throw new ServiceError('conflict', 'The contest has changed too much meanwhile. Read it again.');
        }
        let change: Change | undefined = latest;
        while (change !== undefined && change.position > position) {
          change = change.previous;
        }
        if (change?.item !== undefined) {
          yield change.item;
        }
      }
    }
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
    if (this.find(type, id) !== undefined) {
      this.#postponed.push([type, id, undefined]);
    }
  }

  /** For an item that nothing refers to. */
  removeAtOnce(type: ItemType, id: string): void {
    if (this.find(type, id) !== undefined) {
      this.#record(type, id, undefined);
    }
  }

  /** Makes the postponed changes in reverse, so that an object goes after those that refer to it. */
  settle(): void {
    for (const [type, id, item] of this.#postponed.splice(0).reverse()) {
      this.#record(type, id, item);
    }
    const kept = [...this.#latest.values()].reduce((sum, { size }) => sum + size, SPARE_CHANGES);
    if (this.#changes.length > kept + SPARE_CHANGES) {
      this.#dropOldest(this.#changes.length - kept);
    }
  }

  /** Every reader has to start again. */
  forgetChanges(): void {
    this.#dropOldest(this.#changes.length);
    this.secret = randomBytes(32);
  }

  #dropOldest(count: number): void {
    this.#firstPosition += count;
    for (const change of this.#changes.splice(0, count)) {
      const removed = change.item === undefined ? change.previous?.item : undefined;
      if (removed !== undefined && this.#ofType(removed.type).get(removed.id) === change) {
        this.#ofType(removed.type).delete(removed.id);
      }
      change.previous = undefined;
    }
  }

  #ofType(type: ItemType): Map<string, Change> {
    return required(this.#latest.get(type), `the ${type}`);
  }

  #record(type: ItemType, id: string, item: Item | undefined): void {
    const change = { item, position: this.position + 1, previous: this.#ofType(type).get(id) };
    this.#ofType(type).set(id, change);
    this.#changes.push(change);
  }
}
