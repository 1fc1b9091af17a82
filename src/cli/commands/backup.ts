import { counted } from '../../support/units.js';
import { defineCommand, EXIT } from '../command.js';
import { data, toOptions } from '../flags.js';
import { operand } from '../operands.js';

export const backupCommand = defineCommand({
  command: 'backup <file>',
  describe: 'Save a site to one file, even while it runs',
  stopsSlowly: true,
  builder: (yargs) =>
    yargs
      .positional('file', operand('The zip to write'))
      .options(toOptions({ data }))
      .example('$0 backup site.zip --data site', ''),
  handler: async ({ file, data }, { signal }) => {
    const { saveBackup } = await import('../../server/services/backup/backup.js');
    const { accounts, submissions, warnings } = await saveBackup(data, file, signal);
    return {
      status: EXIT.ok,
      json: { schema: 1, file, accounts, submissions, warnings },
      warnings,
      render: () => [`Saved ${counted(accounts, 'account')} and ${counted(submissions, 'submission')} to ${file}.`],
    };
  },
});
