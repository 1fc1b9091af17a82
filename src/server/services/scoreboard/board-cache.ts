import type { SubmissionStore } from '../../db/submissions.js';
import { KeptBoard } from './kept-board.js';
import { SubmissionIndex } from './submission-index.js';

/** How long a contest's boards are kept after they were last asked for. */
const IDLE_MS = 10 * 60_000;
/** Beyond this many, the contest that was asked for longest ago is dropped. */
const MAX_CONTESTS = 32;

export interface ContestBoards {
  submissions: SubmissionIndex;
  frozen: KeptBoard;
  full: KeptBoard;
}

interface Cached extends ContestBoards {
  loaded: Promise<void>;
  idleTimer: NodeJS.Timeout;
}

/** The boards of the contests that are being looked at. */
export class BoardCache {
  readonly #store: SubmissionStore;
  /** By contest id, the most recently used last. */
  readonly #cached = new Map<string, Cached>();

  constructor(store: SubmissionStore) {
    this.#store = store;
    store.on('change', (row) => {
      for (const { submissions } of this.#cached.values()) {
        submissions.update(row);
      }
    });
  }

  async get(contest: string): Promise<ContestBoards> {
    const cached = this.#cached.get(contest) ?? this.#load(contest);
    this.#cached.delete(contest);
    this.#cached.set(contest, cached);
    cached.idleTimer.refresh();
    for (const id of [...this.#cached.keys()].slice(0, -MAX_CONTESTS)) {
      this.drop(id);
    }
    await cached.loaded;
    return cached;
  }

  drop(contest: string): void {
    clearTimeout(this.#cached.get(contest)?.idleTimer);
    this.#cached.delete(contest);
  }

  clear(): void {
    for (const contest of this.#cached.keys()) {
      this.drop(contest);
    }
  }

  #load(contest: string): Cached {
    const submissions = new SubmissionIndex(contest);
    const loaded = submissions.load(this.#store.read({ contest }));
    loaded.catch(() => this.drop(contest));
    return {
      submissions,
      frozen: new KeptBoard(submissions),
      full: new KeptBoard(submissions),
      loaded,
      idleTimer: setTimeout(() => this.drop(contest), IDLE_MS).unref(),
    };
  }
}
