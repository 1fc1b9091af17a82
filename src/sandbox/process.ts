// Starts the C runner. Not through execa: loading it, and its care for the streams, cost as much as twenty small tests.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import type { Duplex, Readable, Writable } from 'node:stream';
import { AssizeError, fileError, messageOf } from '../support/errors.js';
import { Inbox } from './inbox.js';

/** The runner process ended while it was needed. */
export class RunnerLost extends AssizeError {
  constructor(reason: string) {
    super('system', `The sandbox runner ended (${reason}). Run \`assize doctor\` to check this machine.`);
  }
}

export interface RunnerProcess {
  requests: Writable;
  cancellations: Writable;
  replies: Inbox;
  /** Settles, with the reason, when the process has ended. */
  ended: Promise<string>;
}

const temporaryFolder = (): string => {
  try {
    return realpathSync(tmpdir());
  } catch (error) {
    throw fileError('system', 'use the temporary folder (TMPDIR)', tmpdir(), error);
  }
};

const launch = async (path: string, folder: string): Promise<ChildProcess> => {
  try {
    // Detached, so that it outlives Ctrl-C or a kill of our process group, and cleans up.
    const child = spawn(path, [folder], { cwd: '/', env: {}, detached: true, stdio: ['pipe', 'pipe', 'pipe', 'pipe'] });
    await once(child, 'spawn');
    return child;
  } catch (error) {
    throw new RunnerLost(messageOf(error));
  }
};

export const startProcess = async (path: string): Promise<RunnerProcess> => {
  const child = await launch(path, temporaryFolder());
  // A broken stream means that the process is ending, and that is what gets reported.
  const streams = child.stdio.map((stream) => stream!.on('error', () => undefined));
  const [requests, replies, messages, cancellations] = streams as [Writable, Readable, Readable, Duplex];
  let said = '';
  messages.on('data', (chunk: Buffer) => {
    said += chunk;
  });
  const ended = new Promise<string>((resolve) => {
    child.on('close', (code, signal) =>
      resolve(said.trim() || signal || (code ? `exit code ${code}` : 'it was told to stop')),
    );
  });
  return { requests, cancellations: cancellations.resume(), replies: new Inbox(replies), ended };
};
