import { setImmediate, setTimeout } from 'node:timers/promises';
import { ServiceError } from '../service-error.js';
import { BATCH_SIZE, inBatches } from './batches.js';
import type { Change, ChangeLog } from './change-log.js';
import { type ApiObject, ITEM_TYPES, type Item, type Reader, showTo } from './item.js';
import { ALL_ITEMS, type Place, Tokens } from './tokens.js';

/** How often an open feed looks for changes. */
export const POLL_MS = 250;
/** The specification allows 120 s of silence, and many proxies 60. */
const KEEP_ALIVE_MS = 20_000;

export interface Progress {
  position: number;
  /** Whether the last change is the state with `end_of_updates`. */
  isComplete: boolean;
}

export interface FeedSource {
  /** Brings the log up to date. Resolves to undefined if the reader no longer sees what they did at first. */
  poll(): Promise<Progress | undefined>;
  /** Asked before each keep-alive. */
  isSignedIn(): Promise<boolean>;
  signal: AbortSignal;
}

/** One connection's lines. It makes them only as they are taken, so a slow reader costs no more than a fast one. */
export class EventFeed {
  readonly #log: ChangeLog;
  readonly #reader: Reader;
  readonly #secret: Buffer;
  readonly #tokens: Tokens;
  readonly #place: Place;
  readonly #positionAtStart: number;

  /** No update of the log may be under way. */
  constructor(log: ChangeLog, reader: Reader, sinceToken: string | undefined) {
    this.#log = log;
    this.#reader = reader;
    this.#secret = log.secret;
    this.#tokens = new Tokens(log.secret, reader);
    const place = sinceToken === undefined ? { position: log.position, items: 0 } : this.#tokens.read(sinceToken);
    if (place === undefined || !log.canContinueFrom(place.position)) {
      throw new ServiceError('invalid', 'The since_token is unknown or out of date. Read the feed from its start.');
    }
    this.#place = place;
    this.#positionAtStart = log.position;
  }

  /** Without a source, it ends once it has caught up. */
  async *lines(source?: FeedSource): AsyncGenerator<string> {
    if (this.#place.items !== ALL_ITEMS) {
      yield* this.#itemLines();
    }
    yield* this.#changeLines(this.#positionAtStart);
    if (source === undefined) {
      return;
    }
    // A client waits for the headers, which go out with the first bytes.
    yield '\n';
    let keepAliveAt = Date.now() + KEEP_ALIVE_MS;
    for (let news = await source.poll(); news !== undefined && this.#canContinue(); news = await source.poll()) {
      yield* this.#changeLines(news.position);
      if (news.isComplete) {
        return;
      }
      await setTimeout(POLL_MS);
      const isDue = Date.now() >= keepAliveAt;
      if (source.signal.aborted || (isDue && !(await source.isSignedIn()))) {
        return;
      }
      if (isDue) {
        keepAliveAt = Date.now() + KEEP_ALIVE_MS;
        yield '\n';
      }
    }
  }

  #canContinue(): boolean {
    return this.#log.secret === this.#secret && this.#log.canContinueFrom(this.#place.position);
  }

  async *#itemLines(): AsyncGenerator<string> {
    let count = 0;
    for await (const batch of inBatches(this.#log.itemsAt(this.#place.position, ITEM_TYPES))) {
      const lines = batch.map((item) => {
        if (++count <= this.#place.items) {
          return '';
        }
        this.#place.items = item.type === 'state' ? ALL_ITEMS : count;
        const data = showTo(this.#reader, item);
        return data === undefined ? '' : this.#lineOf(item, data);
      });
      yield lines.join('');
    }
  }

  /** `end` is the position that the log had when the reader's access was last checked. */
  async *#changeLines(end: number): AsyncGenerator<string> {
    while (this.#place.position < end && this.#canContinue()) {
      const changes = this.#log.changesAfter(this.#place.position, Math.min(BATCH_SIZE, end - this.#place.position));
      yield changes.map((change) => this.#lineOfChange(change)).join('');
      await setImmediate();
    }
  }

  /** Empty if all that the reader sees is as before. To them, an object that becomes hidden is deleted. */
  #lineOfChange({ item: after, previous }: Change): string {
    this.#place.position++;
    const item = after ?? previous?.item;
    const data = showTo(this.#reader, after);
    const isSame = JSON.stringify(data) === JSON.stringify(showTo(this.#reader, previous?.item));
    return item === undefined || isSame ? '' : this.#lineOf(item, data ?? null);
  }

  #lineOf({ type, id }: Item, data: ApiObject | null): string {
    return `${JSON.stringify({ type, id: id || null, data, token: this.#tokens.write(this.#place) })}\n`;
  }
}
