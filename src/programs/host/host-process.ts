import { closeSync } from 'node:fs';
import type { Duplex } from 'node:stream';
import type { RunResult } from '../../sandbox/run.js';
import type { Sandbox } from '../../sandbox/sandbox.js';
import type { Service, ServiceRequest } from '../../sandbox/service.js';
import { openAnonymousFile } from '../../support/files.js';
import { FrameDecoder } from './frames.js';
import { MAX_RESULT_BYTES, NO_MODULE, readStatus } from './protocol.js';
import { MESSAGE, type Message } from './replies.js';

/** None of these is called after `stop`. */
export interface HostListener {
  /** Throws if the reply is not what was asked for. */
  onReply(reply: Extract<Message, { call: number }>, body: Buffer): void;
  onInvalidMessage(): void;
  onExit(result: RunResult): void;
  onSandboxFailure(error: unknown): void;
}

/** One process of the module host, from its start to its end. */
export class HostProcess {
  /** The process has started, so a failure from now on is not the machine's. */
  isReady = false;
  /** How many calls it has answered, which is also the number of the call that it is working on. */
  answered = 0;
  readonly #listener: HostListener;
  readonly #isTrusted: boolean;
  readonly #statusFile: number;
  readonly #decoder = new FrameDecoder(MAX_RESULT_BYTES);
  readonly #starting: Promise<Service | undefined>;
  #socket: Duplex | undefined;
  #unsent: Buffer[] = [];
  #isStopped = false;

  constructor(sandbox: Sandbox, command: ServiceRequest, listener: HostListener) {
    this.#listener = listener;
    this.#isTrusted = command.service === 'trusted';
    this.#statusFile = openAnonymousFile(sandbox.temporaryFolder);
    const onFailure = (error: unknown): undefined => {
      if (!this.#isStopped) {
        listener.onSandboxFailure(error);
      }
    };
    this.#starting = sandbox.startService(command, this.#statusFile).then((service) => {
      this.#socket = service.socket.on('data', (chunk: Buffer) => this.#receive(chunk)).resume();
      this.#flush();
      service.ended.then((result) => {
        if (!this.#isStopped) {
          listener.onExit(result);
        }
      }, onFailure);
      return service;
    }, onFailure);
  }

  /** All that is sent in one tick goes in one write. */
  send(frame: readonly Buffer[]): void {
    if (this.#unsent.length === 0) {
      process.nextTick(() => this.#flush());
    }
    this.#unsent.push(...frame);
  }

  #flush(): void {
    const socket = this.#socket;
    if (socket === undefined || this.#isStopped) {
      return;
    }
    socket.cork();
    for (const part of this.#unsent) {
      socket.write(part);
    }
    socket.uncork();
    this.#unsent = [];
  }

  #receive(chunk: Buffer): void {
    if (this.#isStopped) {
      return;
    }
    try {
      for (const { header, body } of this.#decoder.decode(chunk)) {
        this.#handle(MESSAGE.parse(header), body);
      }
    } catch {
      this.#listener.onInvalidMessage();
    }
  }

  #handle(message: Message, body: Buffer): void {
    if (message.type === 'ready' && !this.isReady) {
      this.isReady = true;
    } else if (message.type === 'printed' && this.#isTrusted) {
      process.stderr.write(body);
    } else if ('call' in message && message.call === this.answered) {
      this.#listener.onReply(message, body);
      this.answered++;
    } else {
      throw new Error(`Unexpected message: ${message.type}.`);
    }
  }

  /** The number of the module that the oldest unanswered call is in, or was in when the process died. */
  runningModule(): number {
    const { call, module } = readStatus(this.#statusFile);
    return call === this.answered ? module : NO_MODULE;
  }

  /** Call this once, even if the process has ended by itself. */
  async stop(): Promise<void> {
    this.#isStopped = true;
    await (await this.#starting)?.stop();
    closeSync(this.#statusFile);
  }
}
