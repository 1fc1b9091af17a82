// A task is work that is too slow, too large or too little trusted for the server's own process. Each file directly in
// tasks/ is one: it is bundled by itself, and runs in a child process.
import type { Fault } from '../../../support/errors.js';

/** What a task's process is sent, first. */
export interface TaskRequest<Input> {
  input: Input;
  serverPid: number;
  memoryBytes: number;
}

/** What the watchdog writes to standard error before it ends a task for its memory. */
export const OUT_OF_MEMORY = 'The task is out of memory.';

/** What a task's process sends. It sends one `result` or `error`, last. */
export type TaskMessage<Output, Progress> =
  | { type: 'progress'; progress: Progress }
  | { type: 'result'; output: Output }
  | { type: 'error'; fault: Fault; message: string };
