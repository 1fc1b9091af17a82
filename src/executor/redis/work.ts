import type { WorkerOptions } from './worker.js';

/** Takes jobs from `grade` and `serve` through Redis until `signal` aborts. BullMQ is loaded only now. */
export const work = async (options: WorkerOptions): Promise<void> => (await import('./worker.js')).work(options);
