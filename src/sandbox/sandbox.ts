import { homedir } from 'node:os';
import { join } from 'node:path';
import { cacheRoot } from '../support/cache.js';
import { AssizeError } from '../support/errors.js';
import { PACKAGE_ROOT } from '../support/package.js';
import { itemAt } from '../support/required.js';
import { KIB } from '../support/units.js';
import { buildRunner } from './build-runner.js';
import { HiddenPaths } from './hidden-paths.js';
import type { RunnerInfo } from './protocol.js';
import { type RunRequest, type RunResult, reportOwnKill } from './run.js';
import { Runner } from './runner.js';
import { RunnerEndedError } from './runner-process.js';
import { runService, type Service, type ServiceRequest } from './service.js';
import { Slots } from './slots.js';

export interface RunOptions {
  signal?: AbortSignal | undefined;
  /** Wait for the other slots to empty, and keep them empty meanwhile. */
  alone?: boolean;
}

/** These may come from outside or from the program itself. One that ends two runs in a row counts as the program's. */
const STOP_SIGNALS = new Set(['SIGTERM', 'SIGINT', 'SIGHUP', 'SIGQUIT']);

const wasInterrupted = ({ exceeded, signal = '', peer }: RunResult): boolean =>
  (exceeded === undefined && (signal === 'SIGKILL' || STOP_SIGNALS.has(signal))) ||
  (peer !== undefined && wasInterrupted(peer));

/** Sending a larger input twice would cost more than queueing its run in a slot saves. */
const MAX_RESENT_BYTES = 64 * KIB;

/** A run in the caller's folder is not repeatable, because the folder would keep what the first try wrote. */
const isRepeatable = ({ cwd, peer, stdin }: RunRequest): boolean =>
  cwd === undefined && peer?.cwd === undefined && !(stdin instanceof Uint8Array && stdin.length > MAX_RESENT_BYTES);

/** Runs commands under limits, at most `jobs` at once, each slot on a long-lived runner. */
export class Sandbox {
  readonly machine: RunnerInfo;
  readonly #path: string;
  readonly #slots: Slots;
  readonly #hidden = new HiddenPaths();
  /** By slot. Each is started when it is first needed. */
  readonly #runners: (Promise<Runner> | undefined)[];
  readonly #services = new Set<Service>();
  #closed = false;

  static async open(jobs: number): Promise<Sandbox> {
    const path = await buildRunner();
    return new Sandbox(path, jobs, await Runner.start(path));
  }

  private constructor(path: string, jobs: number, first: Runner) {
    this.machine = first.info;
    this.#path = path;
    this.#slots = new Slots(jobs);
    this.#runners = [Promise.resolve(first)];
    this.hide(cacheRoot());
    this.hide(PACKAGE_ROOT);
    // The prefix of a tool in ~/bin is the home folder itself.
    this.hide(homedir());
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

  /** Hides a file or folder from every later run, even if it lies in a system folder. */
  hide(path: string): void {
    this.#hidden.add(path);
  }

  /** Throws if the sandbox failed or the run was aborted. The program's own failure is a result. */
  async run(request: RunRequest, options: RunOptions = {}): Promise<RunResult> {
    const first = await this.#runInSlot(request, options);
    const result = wasInterrupted(first) ? await this.#runInSlot(request, options) : first;
    if (result.exceeded === undefined && result.signal === 'SIGKILL') {
      throw new AssizeError(
        'system',
        'The program was killed from outside, twice, while within its limits. Check that the machine has memory to spare.',
      );
    }
    return reportOwnKill(result);
  }

  /** Starts a long-lived program on a runner of its own, so it takes no slot. It inherits the descriptor `sharedFile`. */
  async startService(request: ServiceRequest, sharedFile: number): Promise<Service> {
    this.#throwIfClosed();
    const runner = await this.#startRunner(sharedFile);
    if (this.#closed) {
      await runner.close();
      this.#throwIfClosed();
    }
    const service = runService(runner, { ...request, system: this.#hidden.excludeFrom(request.system) });
    this.#services.add(service);
    const forget = (): boolean => this.#services.delete(service);
    service.ended.then(forget, forget);
    return service;
  }

  #throwIfClosed(): void {
    if (this.#closed) {
      throw new AssizeError('system', 'The sandbox is closed.');
    }
  }

  #runInSlot(request: RunRequest, { alone = false, signal }: RunOptions): Promise<RunResult> {
    const program = itemAt(request.args, 0);
    return this.#slots.take(
      { program, alone, signal, isRepeatable: isRepeatable(request) },
      async (slot, slotSignal) => {
        // The second try stays in this slot, which gets a new runner. Whatever killed one may have killed the others too.
        const result = await this.#runOnce(slot, request, slotSignal).catch((error: unknown) =>
          error instanceof RunnerEndedError ? this.#runOnce(slot, request, slotSignal) : Promise.reject(error),
        );
        this.#slots.record(program, result.wallMs);
        return result;
      },
    );
  }

  async #startRunner(sharedFile?: number): Promise<Runner> {
    const runner = await Runner.start(this.#path, sharedFile);
    const { isolation, reason } = runner.info;
    if (isolation !== this.machine.isolation) {
      await runner.close();
      throw new AssizeError(
        'system',
        `The sandbox stopped working (${reason}). Run \`assize doctor\` to check this machine.`,
      );
    }
    return runner;
  }

  async #runOnce(slot: number, request: RunRequest, signal: AbortSignal | undefined): Promise<RunResult> {
    signal?.throwIfAborted();
    this.#throwIfClosed();
    this.#runners[slot] ??= this.#startRunner();
    const starting = this.#runners[slot];
    let runner: Runner | undefined;
    try {
      runner = await starting;
      const peer = request.peer && { ...request.peer, system: this.#hidden.excludeFrom(request.peer.system) };
      return await runner.run({ ...request, system: this.#hidden.excludeFrom(request.system), peer }, signal);
    } catch (error) {
      if (runner === undefined || error instanceof RunnerEndedError) {
        await runner?.close();
        // An earlier run in the same slot may have started a new runner by now.
        if (this.#runners[slot] === starting) {
          this.#runners[slot] = undefined;
        }
      }
      throw error;
    }
  }

  async close(): Promise<void> {
    this.#closed = true;
    await Promise.allSettled([
      ...this.#runners.map(async (starting) => (await starting)?.close()),
      ...[...this.#services].map((service) => service.stop()),
    ]);
  }
}
