import { table } from '../../report/terminal/layout.js';
import type { RosterOptions } from '../../server/services/accounts/roster.js';
import { AssizeError } from '../../support/errors.js';
import { defineCommand, EXIT } from '../command.js';
import { data, switchFlag, textFlag, toOptions } from '../flags.js';
import { choiceOperand, optionalOperand } from '../operands.js';

const usersToAdd = async (name: string | undefined, roster: string | undefined, options: RosterOptions) => {
  if (name !== undefined && roster === undefined) {
    return [{ name }];
  }
  if (name === undefined && roster !== undefined) {
    const { readRoster } = await import('../../server/services/accounts/roster.js');
    return readRoster(roster, options);
  }
  throw new AssizeError('usage', 'Give either a name or --roster FILE, as in: assize user add ana --data site');
};

export const userCommand = defineCommand({
  command: 'user <action> [name]',
  describe: "Add accounts to a site's data folder",
  builder: (yargs) =>
    yargs
      .positional('action', choiceOperand('The word add', 'action', ['add']))
      .positional('name', optionalOperand('Leave it out with --roster'))
      .options(
        toOptions({
          data,
          roster: textFlag('A CSV file with a column headed "name", and maybe "password" and "role"'),
          encoding: textFlag("The roster's encoding, like gbk, if it is not detected"),
          organiser: switchFlag('Make the account an organiser, who sees everything and can rejudge'),
          reset: switchFlag('Give an existing account a new password and token'),
        }),
      )
      .example('$0 user add ana --data site', '')
      .example('$0 user add teacher --organiser --data site', '')
      .example('$0 user add --roster class.csv --data site', ''),
  handler: async ({ name, roster, encoding, data, organiser, reset }) => {
    const warnings: string[] = [];
    const users = await usersToAdd(name, roster, { encoding, onWarning: (message) => warnings.push(message) });
    const { addUsers } = await import('../../server/services/accounts/add-users.js');
    const accounts = await addUsers(data, organiser ? users.map((user) => ({ ...user, role: 'organiser' })) : users, {
      reset,
    });
    const rows = accounts.map((account) => [account.name, account.role, account.password, account.token]);
    return {
      status: EXIT.ok,
      json: { schema: 1, ...(name === undefined ? { users: accounts, warnings } : accounts[0]) },
      warnings,
      render: ({ paint }) => [
        ...table([['Name', 'Role', 'Password', 'API token'].map((title) => paint.bold(title)), ...rows]),
        '',
        'Keep these: only their hashes are stored.',
      ],
    };
  },
});
