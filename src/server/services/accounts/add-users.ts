import { AssizeError } from '../../../support/errors.js';
import { printableLine } from '../../../support/text.js';
import { openDatabase } from '../../db/database.js';
import type { Role } from '../../db/enums.js';
import type { UserEditor, UserRow } from '../../db/users.js';
import { keyOfName, normaliseName } from './names.js';
import { hashPassword, hashToken, isUsablePassword, newPassword, newToken, PASSWORD_LENGTHS } from './secrets.js';

export interface NewUser {
  name: string;
  /** By default, a contestant. */
  role?: Role | undefined;
  /** By default, a random one. */
  password?: string | undefined;
  /** The file and line that this user was read from, for errors. */
  place?: string | undefined;
}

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

const MAX_NAME_LENGTH = 80;

const userError = ({ name, place }: NewUser, reason: string): AssizeError => {
  const prefix = place === undefined ? '' : `${place}: `;
  return new AssizeError('usage', `${prefix}"${printableLine(name.slice(0, 100))}" ${reason}`);
};

/** The users with their names as they are stored. Throws for the first that cannot have an account. */
export const checkUsers = (given: readonly NewUser[]): NewUser[] => {
  const users = given.map((user) => ({ ...user, name: normaliseName(user.name) }));
  const seen = new Set<string>();
  for (const user of users) {
    const { name, password } = user;
    if (name === '' || name.length > MAX_NAME_LENGTH || /[\p{C}\p{Zl}\p{Zp}]/u.test(name)) {
      throw userError(user, `is not a usable name. Give 1 to ${MAX_NAME_LENGTH} printable characters.`);
    }
    if (password !== undefined && !isUsablePassword(password)) {
      throw userError(user, `needs a password of ${PASSWORD_LENGTHS}. Leave it out to get a random one.`);
    }
    if (seen.has(keyOfName(name))) {
      throw userError(user, 'is listed twice. Give each person a name of their own.');
    }
    seen.add(keyOfName(name));
  }
  return users;
};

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
