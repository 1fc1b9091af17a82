import { constants, setPriority } from 'node:os';
import { join } from 'node:path';
import { execaNode, type Message } from 'execa';
import { ASSETS_FOLDER } from '../../../support/assets.js';
import { removeDraftsOf } from '../../../support/cache.js';
import { AssizeError } from '../../../support/errors.js';
import { BUILD_ID } from '../../../support/package.js';
import { formatDuration, formatSize, GIB, MIB } from '../../../support/units.js';
import { OUT_OF_MEMORY, type TaskMessage, type TaskRequest } from './protocol.js';

export interface TaskOptions<Progress> {
  /** Starts a sentence about the task, as in "Making the report". */
  title: string;
  timeMs: number;
  heapBytes: number;
  /** All its memory, with its buffers. By default, 1 GiB more than the heap. */
  memoryBytes?: number | undefined;
  /** At a low priority, a busy machine would keep a reader waiting, or make programs miss their wall limits. */
  keepsPriority?: boolean | undefined;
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
  { title, timeMs, heapBytes, memoryBytes = heapBytes + GIB, keepsPriority, signal, onProgress }: TaskOptions<Progress>,
): Promise<Output> => {
  const request: TaskRequest<Input> = { input, serverPid: process.pid, memoryBytes };
  const child = execaNode(join(ASSETS_FOLDER, 'tasks', `${name}.js`), {
    nodeOptions: [`--max-old-space-size=${Math.ceil(heapBytes / MIB)}`],
    env: { ASSIZE_BUILD_ID: BUILD_ID },
    ipcInput: request as Message,
    stdin: 'ignore',
    stdout: 'ignore',
    buffer: { ipc: false },
    timeout: timeMs,
    killSignal: 'SIGKILL',
    reject: false,
    ...(signal && { cancelSignal: signal }),
  });
  if (child.pid !== undefined && !keepsPriority) {
    // At the lowest priority, a task would hardly run while the judge is busy.
    setPriority(child.pid, constants.priority.PRIORITY_BELOW_NORMAL);
  }
  let last: TaskMessage<Output, Progress> | undefined;
  child.on('message', (message: TaskMessage<Output, Progress>) => {
    last = message;
    if (message.type === 'progress') {
      onProgress?.(message.progress);
    }
  });
  const { failed, timedOut, stderr, shortMessage } = await child;
  if (failed && child.pid !== undefined) {
    await removeDraftsOf(child.pid);
  }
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
  const isHeapFull = stderr.includes('JavaScript heap out of memory');
  if (isHeapFull || stderr.includes(OUT_OF_MEMORY)) {
    const limit = formatSize(isHeapFull ? heapBytes : memoryBytes);
    throw new AssizeError('problem', `${title} needed over ${limit} of memory, and was stopped.`);
  }
  throw new AssizeError('system', `${title} failed: ${shortMessage}`);
};
