import { constants, setPriority } from 'node:os';
import { join } from 'node:path';
import { execaNode, type Message } from 'execa';
import { ASSETS_FOLDER } from '../../../support/assets.js';
import { AssizeError } from '../../../support/errors.js';
import { BUILD_ID } from '../../../support/package.js';
import { formatDuration, formatSize, MIB } from '../../../support/units.js';
import type { TaskMessage } from './protocol.js';

export interface TaskOptions<Progress> {
  /** Starts a sentence about the task, as in "Making the report". */
  title: string;
  timeMs: number;
  heapBytes: number;
  signal?: AbortSignal | undefined;
  onProgress?: ((progress: Progress) => void) | undefined;
}

/**
 * Runs the file `name` of tasks/ in a process of low priority. The input, the progress and the output are copied as
 * `structuredClone` does. Rejects with the task's own error, or with an AssizeError that names the limit that it broke.
 */
export const runTask = async <Input, Output, Progress = never>(
  name: string,
  input: Input,
  { title, timeMs, heapBytes, signal, onProgress }: TaskOptions<Progress>,
): Promise<Output> => {
  const child = execaNode(join(ASSETS_FOLDER, 'tasks', `${name}.js`), {
    nodeOptions: [`--max-old-space-size=${Math.ceil(heapBytes / MIB)}`],
    env: { ASSIZE_BUILD_ID: BUILD_ID },
    ipcInput: input as Message,
    stdin: 'ignore',
    stdout: 'ignore',
    buffer: { ipc: false },
    timeout: timeMs,
    killSignal: 'SIGKILL',
    reject: false,
    ...(signal && { cancelSignal: signal }),
  });
  if (child.pid !== undefined) {
    setPriority(child.pid, constants.priority.PRIORITY_LOW);
  }
  let last: TaskMessage<Output, Progress> | undefined;
  child.on('message', (message: TaskMessage<Output, Progress>) => {
    last = message;
    if (message.type === 'progress') {
      onProgress?.(message.progress);
    }
  });
  const { timedOut, stderr, shortMessage } = await child;
  signal?.throwIfAborted();
  if (last?.type === 'result') {
    return last.output;
  }
  if (last?.type === 'error') {
    throw new AssizeError(last.fault, last.message);
  }
  if (timedOut) {
    throw new AssizeError('problem', `${title} took over ${formatDuration(timeMs)}, and was stopped.`);
  }
  if (stderr.includes('JavaScript heap out of memory')) {
    throw new AssizeError('problem', `${title} needed over ${formatSize(heapBytes)} of memory, and was stopped.`);
  }
  throw new AssizeError('system', `${title} failed: ${shortMessage}`);
};
