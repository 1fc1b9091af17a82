import { table } from '../../report/terminal/layout.js';
import { AssizeError } from '../../support/errors.js';
import { suggest } from '../../support/suggest.js';
import { defineCommand, EXIT } from '../command.js';
import { data, switchFlag, textFlag } from '../flags.js';

export const userCommand = defineCommand({
  name: 'user',
  summary: "Add accounts to a site's data folder",
  operands: { '<add>': 'The word add', '[name]': 'Leave it out with --roster' },
  flags: {
    data,
    roster: textFlag('A CSV file with a column headed "name", and maybe "password" and "role"'),
    organiser: switchFlag('Make it an organiser, who sees everything and can rejudge'),
    reset: switchFlag('Give an existing account a new password and token'),
  },
  examples: [
    'user add ana --data site',
    'user add teacher --organiser --data site',
    'user add --roster class.csv --data site',
  ],
  run: async ({ operands: [action, name], flags }) => {
    if (action !== 'add') {
      throw new AssizeError('usage', `Unknown action "${action}". ${suggest(action!, ['add'])}`);
    }
    if ((name === undefined) === (flags.roster === undefined)) {
      throw new AssizeError('usage', 'Give either a name or --roster FILE, as in: assize user add ana --data site');
    }
    const { addUsers } = await import('../../server/services/accounts/add-users.js');
    const users =
      name === undefined
        ? (await import('../../server/services/accounts/roster.js')).readRoster(flags.roster!)
        : [{ name }];
    const accounts = await addUsers(
      flags.data,
      flags.organiser ? users.map((user) => ({ ...user, role: 'organiser' })) : users,
      flags,
    );
    const rows = accounts.map((account) => [account.name, account.role, account.password, account.token]);
    return {
      status: EXIT.ok,
      json: { schema: 1, ...(name === undefined ? { users: accounts } : accounts[0]) },
      render: ({ paint }) => [
        ...table([['Name', 'Role', 'Password', 'API token'].map((title) => paint.bold(title)), ...rows]),
        '',
        'Keep these: only their hashes are stored.',
      ],
    };
  },
});
