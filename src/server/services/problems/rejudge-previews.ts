import type { JudgeResult } from '../../../model/result.js';
import { AssizeError, messageOf } from '../../../support/errors.js';
import { settleAll } from '../../../support/promises.js';
import { required } from '../../../support/required.js';
import { applyRejudge, type Rejudge, type RejudgeCounts, RejudgeStore } from '../../db/rejudges.js';
import type { Core } from '../core.js';
import { REJUDGE_OWNER } from '../queue/dispatcher.js';
import { ServiceError } from '../service-error.js';
import type { ProblemCatalog, ServedProblem } from './catalog.js';

export interface RejudgePreview extends Rejudge, RejudgeCounts {
  /** Whether the problem has gone on to another version, so that this can only be discarded. */
  isOutdated: boolean;
  /** Why judging stopped before its end. */
  error: string | undefined;
}

/** An organiser who corrects a test and then rejudges means the corrected one. */
export const useChangedTests = async (catalog: ProblemCatalog, problem: string): Promise<void> => {
  try {
    await catalog.useChangedTests(problem);
  } catch (error) {
    throw error instanceof AssizeError ? new ServiceError('invalid', `Nothing was rejudged. ${error.message}`) : error;
  }
};

const notFound = (): ServiceError =>
  new ServiceError('not-found', 'There is no such rejudge. It may have been applied or discarded.');

/** Rejudges that change no result until an organiser has seen what would change. A problem has at most one. */
export class RejudgePreviews {
  readonly store: RejudgeStore;
  readonly #core: Core;
  /** By the rejudge's id. */
  readonly #runs = new Map<number, { controller: AbortController; end: Promise<void> }>();
  readonly #errors = new Map<number, string>();
  #isStopped = false;

  constructor(core: Core) {
    this.#core = core;
    this.store = new RejudgeStore(core.db.connection);
    const resume = (): Promise<void> =>
      this.#resume().catch((error) => core.warn(`Rejudges cannot be resumed: ${messageOf(error)}`));
    let resuming = resume();
    core.catalog.on('change', () => {
      resuming = resuming.then(resume);
    });
    core.onClose(async () => {
      this.#isStopped = true;
      await Promise.all([resuming, ...[...this.#runs.keys()].map((id) => this.#stop(id))]);
    });
  }

  /** `contest` limits it to that contest's submissions. */
  async start(problem: string, contest: string | null): Promise<Rejudge> {
    const { catalog, db } = this.#core;
    if ((await db.submissions.count({ problem, contest: contest ?? undefined })) === 0) {
      throw new ServiceError('invalid', 'There are no such submissions to rejudge.');
    }
    await useChangedTests(catalog, problem);
    const version = catalog.find(problem)?.version;
    if (version === undefined) {
      throw new ServiceError('conflict', `No version of ${problem} is ready to judge on.`);
    }
    const rejudge = await this.store.add({ problem, version, contest });
    if (rejudge === undefined) {
      throw new ServiceError('conflict', `${problem} has a rejudge already. Apply or discard that first.`);
    }
    this.#run(rejudge);
    return rejudge;
  }

  async get(problem: string, id: number): Promise<RejudgePreview> {
    const rejudge = await this.store.find(problem);
    if (rejudge?.id !== id) {
      throw notFound();
    }
    const counts = await this.store.count(rejudge);
    return { ...rejudge, ...counts, isOutdated: this.#isOutdated(rejudge), error: this.#errors.get(id) };
  }

  /** Judges again those that the judge failed on, and any that it did not get to. */
  async retry(rejudge: Rejudge): Promise<void> {
    await this.#stop(rejudge.id);
    await this.store.resetFailed(rejudge);
    this.#run(rejudge);
  }

  /** All of its results replace the old ones, or none. */
  async apply(rejudge: Rejudge): Promise<void> {
    await this.#core.db.submissions.change(async (transaction) => {
      // Asked within the transaction, since another organiser may be at work too.
      const store = new RejudgeStore(transaction);
      if ((await store.find(rejudge.problem))?.id !== rejudge.id) {
        throw notFound();
      }
      if (this.#isOutdated(rejudge)) {
        throw new ServiceError(
          'conflict',
          `Version ${rejudge.version} of ${rejudge.problem} is no longer in use. Discard this rejudge, and start another.`,
        );
      }
      if ((await store.waiting(rejudge)).length > 0) {
        throw new ServiceError('conflict', 'The rejudge can be applied once all its submissions are judged.');
      }
      return applyRejudge(transaction, rejudge);
    });
    this.#core.live.publish('problems');
  }

  async discard(rejudge: Rejudge): Promise<void> {
    await this.store.delete(rejudge);
    this.#errors.delete(rejudge.id);
    void this.#stop(rejudge.id);
    this.#core.live.publish('problems');
  }

  #isOutdated({ problem, version }: Rejudge): boolean {
    return this.#core.catalog.current(problem)?.stored.version !== version;
  }

  /** An outdated rejudge pauses, and goes on if its version is chosen again. */
  async #resume(): Promise<void> {
    for (const rejudge of this.#isStopped ? [] : await this.store.all()) {
      if (this.#isOutdated(rejudge)) {
        await this.#stop(rejudge.id);
      } else if (!this.#errors.has(rejudge.id)) {
        this.#run(rejudge);
      }
    }
  }

  async #stop(id: number): Promise<void> {
    const run = this.#runs.get(id);
    run?.controller.abort();
    await run?.end;
  }

  #run(rejudge: Rejudge): void {
    const { id } = rejudge;
    if (this.#runs.has(id) || this.#isStopped) {
      return;
    }
    this.#errors.delete(id);
    const controller = new AbortController();
    const end = this.#judgeWaiting(rejudge, controller.signal)
      .catch((error: unknown) => {
        if (!controller.signal.aborted) {
          this.#errors.set(id, messageOf(error));
        }
      })
      .finally(() => {
        this.#runs.delete(id);
        this.#core.live.publish('problems');
      });
    this.#runs.set(id, { controller, end });
  }

  async #judgeWaiting(rejudge: Rejudge, signal: AbortSignal): Promise<void> {
    const { catalog, judging, dispatcher, live } = this.#core;
    const waiting = await this.store.waiting(rejudge);
    const problem = waiting.length === 0 ? undefined : await catalog.open(rejudge.problem);
    if (problem?.version !== rejudge.version) {
      return;
    }
    const ids = waiting.values();
    const judgeInTurns = async (): Promise<void> => {
      for (const id of ids) {
        const result = await dispatcher.runInTurn(REJUDGE_OWNER, (turn) => this.#judge(problem, id, turn), signal);
        await this.store.saveResult(rejudge, id, result);
        live.publish('problems');
      }
    };
    await settleAll(Array.from({ length: Math.max(1, judging.capacity()) }, judgeInTurns));
  }

  /** One submission that cannot be judged, as in a language that has left the config, gets JE and stops no other. */
  async #judge(problem: ServedProblem, id: number, signal: AbortSignal): Promise<JudgeResult> {
    const { db, judging } = this.#core;
    try {
      return await judging.judge(
        problem,
        required(await db.submissions.findWithSource(id), `submission ${id}`),
        signal,
      );
    } catch (error) {
      signal.throwIfAborted();
      const { language } = required(await db.submissions.findRow(id), `submission ${id}`);
      return judging.resultOfMachineFault(problem, language, messageOf(error));
    }
  }
}
