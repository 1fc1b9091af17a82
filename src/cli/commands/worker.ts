import type { WorkerEvent } from '../../executor/redis/worker.js';
import { printableLine } from '../../support/text.js';
import { counted } from '../../support/units.js';
import { defineCommand, EXIT } from '../command.js';
import { config, isolation, jobs, required, switchFlag, textFlag } from '../flags.js';

export const workerCommand = defineCommand({
  name: 'worker',
  summary: 'Take jobs from other machines, through Redis',
  operands: {},
  flags: {
    redis: required(textFlag('The URL of Redis, like redis://127.0.0.1:6379')),
    trustModules: switchFlag('Run checkers that are TypeScript modules, which are not sandboxed'),
    ...{ isolation, jobs, config },
  },
  examples: ['worker --redis redis://127.0.0.1:6379'],
  stopsSlowly: true,
  run: async ({ flags, signal, announce, log, warn }) => {
    const onProgress = (event: WorkerEvent): void => {
      if (event.type === 'ready') {
        const { address, languages, jobs: slots } = event;
        announce({ schema: 1, address, languages, jobs: slots }, [
          `Ready at ${address} for ${counted(slots, 'job')} at once in ${languages.join(', ')}`,
        ]);
      } else if (event.type === 'warning') {
        warn(event.message);
      } else {
        log(
          printableLine(`${event.type === 'judged' ? event.verdict : 'Judging'} ${event.problem}, ${event.language}`),
        );
      }
    };
    await (await import('../../executor/redis/worker.js')).work({ ...flags, signal, onProgress });
    return { status: EXIT.ok, json: {}, render: () => [], isOrderlyStop: true };
  },
});
