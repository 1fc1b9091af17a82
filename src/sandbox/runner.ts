import { rmSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Duplex } from 'node:stream';
import { required } from '../support/required.js';
import { onAbort } from '../support/signals.js';
import { RunnerLost, type RunnerProcess, startProcess } from './process.js';
import {
  decodeGreeting,
  decodeReply,
  encodeCancellation,
  encodeRequest,
  type RunnerInfo,
  replySize,
} from './protocol.js';
import type { RunRequest, RunResult } from './run.js';

const ignore = (): void => undefined;

const removeHome = (scratch: string): void => {
  try {
    if (/\/assize-run-\w+\/box$/.test(scratch)) {
      rmSync(dirname(scratch), { recursive: true, force: true });
    }
  } catch {
    // It is only litter in the temporary folder.
  }
};

const lost = async ({ ended }: RunnerProcess): Promise<never> => {
  throw new RunnerLost(await ended);
};

/** One process of the C runner. It serves many runs, one at a time and in the order asked. */
export class Runner {
  readonly greeting: RunnerInfo;
  readonly #process: RunnerProcess;
  #sent = 0;
  /** Settles when every reply so far has been read. */
  #lastReply: Promise<void> = Promise.resolve();

  /** With `sharedFile`, an open descriptor, the runner is for one service: see service.ts. */
  static async start(path: string, sharedFile?: number): Promise<Runner> {
    const started = startProcess(path, sharedFile);
    return new Runner(started, await started.replies.line().then(decodeGreeting, () => lost(started)));
  }

  private constructor(started: RunnerProcess, greeting: RunnerInfo) {
    this.#process = started;
    this.greeting = greeting;
  }

  get serviceSocket(): Duplex {
    return required(this.#process.serviceSocket, "the service's socket");
  }

  /** Lets the judge exit while this runner lives, until `close` is called. */
  unref(): void {
    this.#process.keepJudgeAlive(false);
  }

  async #receive(count: number): Promise<[string, Buffer][]> {
    const inbox = this.#process.replies;
    const replies: [string, Buffer][] = [];
    try {
      while (replies.length < count) {
        const line = await inbox.line();
        replies.push([line, await inbox.bytes(replySize(line))]);
      }
      return replies;
    } catch {
      return lost(this.#process);
    }
  }

  async run(request: RunRequest, signal: AbortSignal | undefined): Promise<RunResult> {
    signal?.throwIfAborted();
    const number = this.#sent + 1;
    this.#process.requests.write(encodeRequest(request, number, this.greeting.scratch));
    this.#sent = number;
    const replies = this.#lastReply.then(() => this.#receive(request.peer ? 2 : 1));
    this.#lastReply = replies.then(ignore, ignore);
    const stopListening = onAbort(signal, () => this.#process.cancellations.write(encodeCancellation(number)));
    try {
      const [own, peer] = await replies;
      signal?.throwIfAborted();
      return peer ? { ...decodeReply(...own!), peer: decodeReply(...peer) } : decodeReply(...own!);
    } finally {
      stopListening();
    }
  }

  /** Kills the program that is running, if any, drops those in line, and waits until nothing is left. */
  async close(): Promise<void> {
    this.#process.keepJudgeAlive(true);
    this.#process.requests.end();
    this.#process.cancellations.end();
    await this.#process.ended;
    // A runner that was killed could not remove its own folder.
    removeHome(this.greeting.scratch);
  }
}
