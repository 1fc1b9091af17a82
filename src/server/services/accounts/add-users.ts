import { openDatabase } from '../../db/database.js';
import type { Role } from '../../db/enums.js';
import type { UserEditor, UserRow } from '../../db/users.js';
import { keyOfName } from './names.js';
import { checkUsers, type NewUser, userError } from './new-users.js';
import { hashPassword, hashToken, newPassword, newToken } from './secrets.js';

export type { NewUser };

export interface Account {
  name: string;
  role: Role;
  /** Only hashes of the password and the token are stored, so this is the one time that they can be seen. */
  password: string;
  token: string;
}

export interface AddUsersOptions {
  /** Give an existing account a new password and token, and sign it out. By default, an existing name is an error. */
  reset?: boolean | undefined;
}

export interface HashedUser extends NewUser {
  password: string;
  passwordHash: string;
}

export const withPasswordHash = async ({ password = newPassword(), ...user }: NewUser): Promise<HashedUser> => ({
  ...user,
  password,
  passwordHash: await hashPassword(password),
});

/** The accounts that these users already have, by the key of the name. */
export const findExisting = async (
  reader: Pick<UserEditor, 'findByNameKeys'>,
  users: readonly NewUser[],
): Promise<Map<string, UserRow>> => {
  const rows = await reader.findByNameKeys(users.map(({ name }) => keyOfName(name)));
  return new Map(rows.map((row) => [row.nameKey, row]));
};

/** Adds the users, and resets those that are among `existing`. */
export const saveUsers = async (
  editor: UserEditor,
  users: readonly HashedUser[],
  existing: ReadonlyMap<string, UserRow>,
): Promise<Account[]> => {
  const rows = users.map(({ name, role, password, passwordHash }) => {
    const nameKey = keyOfName(name);
    const old = existing.get(nameKey);
    const token = newToken();
    const secrets = { password, passwordHash, token, tokenHash: hashToken(token) };
    return { name: old?.name ?? name, nameKey, role: role ?? old?.role ?? 'contestant', ...secrets };
  });
  await editor.save(rows);
  return rows.map(({ name, role, password, token }) => ({ name, role, password, token }));
};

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
