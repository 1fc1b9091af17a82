import { realpathSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname } from 'node:path';
import type { Writable } from 'node:stream';
import { execa } from 'execa';
import { AssizeError, fileError } from '../support/errors.js';
import { Inbox } from './inbox.js';
import { CANCELLATION, decodeGreeting, decodeReply, encodeRequest, type Greeting, replySize } from './protocol.js';
import type { RunRequest, RunResult } from './run.js';

/** The runner process ended while it was needed. */
export class RunnerLost extends AssizeError {}

const temporaryFolder = (): string => {
  try {
    return realpathSync(tmpdir());
  } catch (error) {
    throw fileError('system', 'use the temporary folder (TMPDIR)', tmpdir(), error);
  }
};

const removeHome = async (scratch: string): Promise<void> => {
  if (/\/assize-run-\w+\/box$/.test(scratch)) {
    await rm(dirname(scratch), { recursive: true, force: true });
  }
};

/** One process of the C runner. It serves many runs, one at a time. */
export class Runner {
  readonly greeting: Promise<Greeting>;
  readonly #requests: Writable;
  readonly #replies: Inbox;
  /** Settles, with the reason, when the process has ended. */
  readonly #ended: Promise<string>;

  constructor(path: string) {
    // Detached, so that it outlives Ctrl-C or a kill of our process group, and cleans up.
    const subprocess = execa(path, [temporaryFolder()], {
      cwd: '/',
      extendEnv: false,
      detached: true,
      reject: false,
      buffer: { stdout: false },
    });
    this.#requests = subprocess.stdin;
    this.#replies = new Inbox(subprocess.stdout);
    this.#ended = subprocess.then(
      ({ stderr, signal, shortMessage }) => stderr || signal || shortMessage || 'it was told to stop',
    );
    this.greeting = this.#replies.line().then(decodeGreeting, () => this.#lost());
  }

  async #lost(): Promise<never> {
    throw new RunnerLost(
      'system',
      `The sandbox runner ended (${await this.#ended}). Run \`assize doctor\` to check this machine.`,
    );
  }

  async #receive(): Promise<[string, Buffer]> {
    const line = await this.#replies.line();
    return [line, await this.#replies.bytes(replySize(line))];
  }

  async run(request: RunRequest, signal: AbortSignal | undefined): Promise<RunResult> {
    const { scratch } = await this.greeting;
    signal?.throwIfAborted();
    this.#requests.write(encodeRequest(request, scratch));
    const cancel = (): void => {
      this.#requests.write(CANCELLATION);
    };
    signal?.addEventListener('abort', cancel);
    try {
      const reply = await this.#receive().catch(() => this.#lost());
      const peerReply = request.peer && (await this.#receive().catch(() => this.#lost()));
      signal?.throwIfAborted();
      return peerReply ? { ...decodeReply(...reply), peer: decodeReply(...peerReply) } : decodeReply(...reply);
    } finally {
      signal?.removeEventListener('abort', cancel);
    }
  }

  /** Kills the program that is running, if any, and waits until nothing is left. */
  async close(): Promise<void> {
    this.#requests.end();
    await this.#ended;
    // A runner that was killed could not remove its own folder.
    await this.greeting.then(({ scratch }) => removeHome(scratch)).catch(() => undefined);
  }
}
