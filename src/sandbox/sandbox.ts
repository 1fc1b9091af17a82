import { join } from 'node:path';
import { cacheRoot } from '../support/cache.js';
import { AssizeError } from '../support/errors.js';
import { PACKAGE_ROOT } from '../support/package.js';
import { buildRunner } from './build-runner.js';
import { HiddenPaths } from './hidden.js';
import type { Greeting } from './protocol.js';
import type { RunRequest, RunResult } from './run.js';
import { Runner, RunnerLost } from './runner.js';
import { Slots } from './slots.js';

export interface RunOptions {
  signal?: AbortSignal | undefined;
  /** Wait for the other slots to empty, and keep them empty meanwhile. */
  alone?: boolean;
}

/** A program may raise these itself, so one that comes twice is taken as its own. */
const STOP_SIGNALS = new Set(['SIGTERM', 'SIGINT', 'SIGHUP', 'SIGQUIT']);

const wasInterrupted = ({ exceeded, signal = '', peer }: RunResult): boolean =>
  (exceeded === undefined && (signal === 'SIGKILL' || STOP_SIGNALS.has(signal))) ||
  (peer !== undefined && wasInterrupted(peer));

/** Runs commands under limits, at most `jobs` at once, each slot on a long-lived runner. */
export class Sandbox {
  readonly machine: Greeting;
  readonly #path: string;
  readonly #slots: Slots;
  readonly #hidden = new HiddenPaths();
  readonly #runners = new Set<Runner>();
  readonly #idle: Runner[] = [];
  #closed = false;

  static async open(jobs: number): Promise<Sandbox> {
    const path = await buildRunner();
    const first = new Runner(path);
    return new Sandbox(path, jobs, first, await first.greeting);
  }

  private constructor(path: string, jobs: number, first: Runner, machine: Greeting) {
    this.machine = machine;
    this.#path = path;
    this.#slots = new Slots(jobs);
    this.#runners.add(first);
    this.#idle.push(first);
    this.hide(cacheRoot());
    this.hide(PACKAGE_ROOT);
    // The temporary folder holds the scratch folders of other runs.
    this.hide(this.temporaryFolder);
  }

  /** Where the scratch folders are made. */
  get temporaryFolder(): string {
    return join(this.machine.scratch, '../..');
  }

  get jobs(): number {
    return this.#slots.size;
  }

  /** Keeps a file or folder from every later run, even if it lies in a system folder. */
  hide(path: string): void {
    this.#hidden.add(path);
  }

  /** Throws if the sandbox failed or the run was aborted. The program's own failure is a result. */
  run(request: RunRequest, { signal, alone = false }: RunOptions = {}): Promise<RunResult> {
    return this.#slots.take(alone ? this.jobs : 1, async () => {
      const first = await this.#runOnce(request, signal).catch((error: unknown) => {
        if (error instanceof RunnerLost) {
          return undefined;
        }
        throw error;
      });
      const result = first === undefined || wasInterrupted(first) ? await this.#runOnce(request, signal) : first;
      if (result.exceeded === undefined && result.signal === 'SIGKILL') {
        throw new AssizeError(
          'system',
          'The program was killed from outside, twice, while within its limits. Check that the machine has memory to spare.',
        );
      }
      // The filter turns a program's own SIGKILL into SIGSYS: see native/filter.c.
      return result.signal === 'SIGSYS' ? { ...result, signal: 'SIGKILL' } : result;
    });
  }

  async #startRunner(): Promise<Runner> {
    const runner = new Runner(this.#path);
    this.#runners.add(runner);
    const { isolation, reason } = await runner.greeting;
    if (isolation !== this.machine.isolation) {
      throw new AssizeError(
        'system',
        `The sandbox stopped working (${reason}). Run \`assize doctor\` to check this machine.`,
      );
    }
    return runner;
  }

  async #runOnce(request: RunRequest, signal: AbortSignal | undefined): Promise<RunResult> {
    signal?.throwIfAborted();
    if (this.#closed) {
      throw new AssizeError('system', 'The sandbox is closed.');
    }
    const runner = this.#idle.pop() ?? (await this.#startRunner());
    try {
      const peer = request.peer && { ...request.peer, system: this.#hidden.cutFrom(request.peer.system) };
      return await runner.run({ ...request, system: this.#hidden.cutFrom(request.system), peer }, signal);
    } catch (error) {
      if (error instanceof RunnerLost) {
        // Whatever killed this one may have taken the idle ones too.
        await Promise.all([runner, ...this.#idle.splice(0)].map((lost) => this.#retire(lost)));
      }
      throw error;
    } finally {
      if (this.#runners.has(runner)) {
        this.#idle.push(runner);
      }
    }
  }

  #retire(runner: Runner): Promise<void> {
    this.#runners.delete(runner);
    return runner.close();
  }

  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all([...this.#runners].map((runner) => this.#retire(runner)));
  }
}
