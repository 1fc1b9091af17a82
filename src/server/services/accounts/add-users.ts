import { AssizeError } from '../../../support/errors.js';
import { printableLine } from '../../../support/text.js';
import { openDatabase } from '../../db/database.js';
import type { Role } from '../../db/enums.js';
import type { UserEditor } from '../../db/users.js';
import { keyOfName, normaliseName } from './names.js';
import { hashPassword, hashToken, newPassword, newToken } from './secrets.js';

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
const MIN_PASSWORD_LENGTH = 8;
const MAX_PASSWORD_LENGTH = 200;

const userError = ({ name, place }: NewUser, reason: string): AssizeError => {
  const prefix = place === undefined ? '' : `${place}: `;
  return new AssizeError('usage', `${prefix}"${printableLine(name.slice(0, 100))}" ${reason}`);
};

const checkUsers = (users: readonly NewUser[]): void => {
  const seen = new Set<string>();
  for (const user of users) {
    const { name, password } = user;
    if (name === '' || name.length > MAX_NAME_LENGTH || /[\p{C}\p{Zl}\p{Zp}]/u.test(name)) {
      throw userError(user, `is not a usable name. Give 1 to ${MAX_NAME_LENGTH} printable characters.`);
    }
    if (password !== undefined && (password.length < MIN_PASSWORD_LENGTH || password.length > MAX_PASSWORD_LENGTH)) {
      throw userError(
        user,
        `needs a password of ${MIN_PASSWORD_LENGTH} to ${MAX_PASSWORD_LENGTH} characters. Leave it out to get a random one.`,
      );
    }
    if (seen.has(keyOfName(name))) {
      throw userError(user, 'is listed twice. Give each person a name of their own.');
    }
    seen.add(keyOfName(name));
  }
};

interface HashedUser extends NewUser {
  password: string;
  passwordHash: string;
}

const withPasswordHash = async ({ password = newPassword(), ...user }: NewUser): Promise<HashedUser> => ({
  ...user,
  password,
  passwordHash: await hashPassword(password),
});

const saveUser = async (editor: UserEditor, user: HashedUser, reset: boolean): Promise<Account> => {
  const nameKey = keyOfName(user.name);
  const existing = await editor.findByNameKey(nameKey);
  const name = existing?.name ?? user.name;
  const role = user.role ?? existing?.role ?? 'contestant';
  const token = newToken();
  const changes = { role, passwordHash: user.passwordHash, tokenHash: hashToken(token) };
  if (existing === undefined) {
    await editor.add({ name, nameKey, ...changes });
  } else if (reset) {
    await editor.reset(existing.id, changes);
  } else {
    throw userError(user, 'already has an account. Nothing was added. Use --reset to give it a new password.');
  }
  return { name, role, password: user.password, token };
};

/** Adds all the accounts to a server's data folder, or none. The server may be running. */
export const addUsers = async (
  data: string,
  given: readonly NewUser[],
  { reset = false }: AddUsersOptions = {},
): Promise<Account[]> => {
  const users = given.map((user) => ({ ...user, name: normaliseName(user.name) }));
  checkUsers(users);
  const db = await openDatabase(data);
  try {
    // Hashing is slow, so it is done before the database is locked.
    const hashed = await Promise.all(users.map(withPasswordHash));
    return await db.users.edit(async (editor) => {
      const accounts: Account[] = [];
      for (const user of hashed) {
        accounts.push(await saveUser(editor, user, reset));
      }
      return accounts;
    });
  } finally {
    await db.close();
  }
};
