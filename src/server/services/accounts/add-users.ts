import { openDatabase } from '../../db/database.js';
import { keyOfName } from './names.js';
import { type Account, checkUsers, type NewUser, userError } from './new-users.js';
import { findExisting, saveUsers, withPasswordHash } from './save-users.js';

export type { Account, NewUser };

export interface AddUsersOptions {
  /** Give an existing account a new password and token, and sign it out. By default, an existing name is an error. */
  reset?: boolean | undefined;
}

/** Adds all the accounts to a server's data folder, or none. The server may be running. */
export const addUsers = async (
  data: string,
  given: readonly NewUser[],
  { reset = false }: AddUsersOptions = {},
): Promise<Account[]> => {
  const users = checkUsers(given);
  const db = await openDatabase(data);
  try {
    // Hashing is slow, so it is done before the database is locked.
    const hashed = await Promise.all(users.map(withPasswordHash));
    return await db.users.edit(async (editor) => {
      const existing = await findExisting(editor, users);
      const taken = users.find(({ name }) => existing.has(keyOfName(name)));
      if (taken !== undefined && !reset) {
        throw userError(taken, 'already has an account. Nothing was added. Use --reset to give it a new password.');
      }
      return saveUsers(editor, hashed, existing);
    });
  } finally {
    await db.close();
  }
};
