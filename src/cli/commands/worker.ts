import type { WorkerEvent } from '../../executor/redis/worker.js';
import { printableLine } from '../../support/text.js';
import { counted } from '../../support/units.js';
import { defineCommand, STOPPED } from '../command.js';
import { config, isolation, jobs, requiredFlag, switchFlag, textFlag, toOptions } from '../flags.js';

export const workerCommand = defineCommand({
  command: 'worker',
  describe: 'Take jobs from other machines, through Redis',
  builder: (yargs) =>
    yargs
      .options(
        toOptions({
          redis: requiredFlag(textFlag('The URL of Redis, like redis://127.0.0.1:6379')),
          'trust-modules': switchFlag('Run checkers that are TypeScript modules outside the sandbox'),
          isolation,
          jobs,
          config,
        }),
      )
      .example('$0 worker --redis redis://127.0.0.1:6379', ''),
  stopsSlowly: true,
  handler: async (flags, { signal, announce, log, warn }) => {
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
    return STOPPED;
  },
});
