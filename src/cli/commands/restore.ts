import { printableLine } from '../../support/text.js';
import { counted } from '../../support/units.js';
import { defineCommand, EXIT } from '../command.js';
import { requiredFlag, textFlag, toOptions } from '../flags.js';
import { operand } from '../operands.js';

export const restoreCommand = defineCommand({
  command: 'restore <file>',
  describe: 'Make a new site from a backup',
  stopsSlowly: true,
  builder: (yargs) =>
    yargs
      .positional('file', operand('The backup'))
      .options(toOptions({ data: requiredFlag(textFlag('A new or empty folder for the site')) }))
      .example('$0 restore site.zip --data restored', ''),
  handler: async ({ file, data }, { signal }) => {
    const { restoreBackup } = await import('../../server/services/backup/restore.js');
    const restored = await restoreBackup(file, data, signal);
    const { accounts, submissions, createdAt, warnings } = restored;
    return {
      status: EXIT.ok,
      json: { schema: 1, data, ...restored },
      warnings,
      render: () => [
        `Restored ${counted(accounts, 'account')} and ${counted(submissions, 'submission')}, as of ${printableLine(createdAt)}.`,
        `Start the site with: assize serve --data ${data}`,
      ],
    };
  },
});
