// Starts the C runner. Its streams are used raw: execa buffers nothing and adds no cost to a test.
import { realpathSync } from 'node:fs';
import { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import type { Duplex, Writable } from 'node:stream';
import { execa, type Options } from 'execa';
import { fileError, MachineFault } from '../support/errors.js';
import { StreamReader } from './stream-reader.js';

/** The runner process ended while it was needed. */
export class RunnerEndedError extends MachineFault {
  constructor(reason: string) {
    super(`The sandbox runner ended (${reason}). Run \`assize doctor\` to check this machine.`);
  }
}

export interface RunnerProcess {
  requests: Writable;
  cancellations: Writable;
  replies: StreamReader;
  serviceSocket: Duplex | undefined;
  /** Resolves, with the reason, when the process has ended and its streams have been read to the end. */
  ended: Promise<string>;
  keepJudgeAlive(keep: boolean): void;
}

/** Standard input, output and error, the cancellations, and a service's socket. Node makes each a two-way socket. */
type Streams = [Duplex, Duplex, Duplex, Duplex, Duplex?];

const temporaryFolder = (): string => {
  try {
    return realpathSync(tmpdir());
  } catch (error) {
    throw fileError('system', 'use the temporary folder (TMPDIR)', tmpdir(), error);
  }
};

/** With `sharedFile`, an open descriptor, the runner is for one service: see service.ts. */
export const startRunnerProcess = (path: string, sharedFile: number | undefined): RunnerProcess => {
  const args = [temporaryFolder()];
  const stdio: ('pipe' | number)[] = ['pipe', 'pipe', 'pipe', 'pipe'];
  if (sharedFile !== undefined) {
    args.push('--service');
    stdio.push('pipe', sharedFile);
  }
  const child = execa(path, args, {
    cwd: '/',
    extendEnv: false,
    env: {},
    // The runner must outlive Ctrl-C or a kill of the judge's process group, in order to clean up.
    detached: true,
    // execa takes any descriptor, but its types list only those below 10.
    stdio: stdio as unknown as Options['stdio'],
    buffer: false,
    reject: false,
  });
  const streams: unknown[] = child.stdio;
  const sockets = streams.filter((stream) => stream instanceof Socket);
  for (const socket of sockets) {
    // A broken stream means that the process is ending, and that is what gets reported.
    socket.on('error', () => undefined);
  }
  const [requests, replies, messages, cancellations, serviceSocket] = streams as Streams;
  let printed = '';
  messages.on('data', (chunk: Buffer) => {
    printed += chunk;
  });
  const ended = child.then(({ signal, exitCode, originalMessage }) => {
    const reason = printed.trim() || signal;
    if (reason) {
      return reason;
    }
    return exitCode === 0 ? 'it was told to stop' : (originalMessage ?? `exit code ${exitCode}`);
  });
  const keepJudgeAlive = (keep: boolean): void => {
    for (const handle of [child, ...sockets]) {
      handle[keep ? 'ref' : 'unref']();
    }
  };
  return { requests, cancellations, replies: new StreamReader(replies), serviceSocket, ended, keepJudgeAlive };
};
