// A task may be stuck in a synchronous loop, so a thread of its own watches it.

import { Worker } from 'node:worker_threads';
import { OUT_OF_MEMORY, type TaskRequest } from './protocol.js';

const WATCHDOG = `
const { serverPid, memoryBytes } = require('node:worker_threads').workerData;
setInterval(() => {
  const isOrphan = process.ppid !== serverPid;
  if (isOrphan || process.memoryUsage.rss() > memoryBytes) {
    try {
      require('node:fs').writeSync(2, isOrphan ? '' : ${JSON.stringify(OUT_OF_MEMORY)});
    } finally {
      process.kill(process.pid, 'SIGKILL');
    }
  }
}, 100);
`;

/** Kills this process once the server has ended, or it holds too much memory. The sandbox's runners then end too. */
export const startWatchdog = ({ serverPid, memoryBytes }: TaskRequest<unknown>): void =>
  new Worker(WATCHDOG, { eval: true, workerData: { serverPid, memoryBytes } }).unref();
