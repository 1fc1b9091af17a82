import { AssizeError } from '../../../support/errors.js';
import { printableLine } from '../../../support/text.js';
import { Database } from '../../db/database.js';
import { hashPassword, hashToken, newPassword, newToken } from './secrets.js';
import { keyOfName, type Role, tidyName } from './users.js';

export interface NewUser {
  name: string;
  /** By default, a contestant. */
  role?: Role | undefined;
  /** By default, a random one. */
  password?: string | undefined;
  /** Where it was read, for errors. */
  place?: string | undefined;
}

export interface Account {
  name: string;
  role: Role;
  /** Only their hashes are stored, so this is the one time that they can be seen. */
  password: string;
  token: string;
}

export interface AddUsersOptions {
  /** Give an existing account a new password and token, and sign it out. By default, an existing name is an error. */
  reset?: boolean | undefined;
}

const MAX_NAME_LENGTH = 80;
const PASSWORD_LENGTHS = [8, 200] as const;

const flawOf = ({ name, password }: NewUser): string | undefined => {
  if (name === '' || name.length > MAX_NAME_LENGTH || /[\p{C}\p{Zl}\p{Zp}]/u.test(name)) {
    return `is not a usable name. Give 1 to ${MAX_NAME_LENGTH} printable characters.`;
  }
  const [least, most] = PASSWORD_LENGTHS;
  return password !== undefined && (password.length < least || password.length > most)
    ? `needs a password of ${least} to ${most} characters. Leave it out to get a random one.`
    : undefined;
};

const refuse = ({ name, place }: NewUser, reason: string): never => {
  throw new AssizeError(
    'usage',
    `${place === undefined ? '' : `${place}: `}"${printableLine(name.slice(0, 100))}" ${reason}`,
  );
};

const checkUsers = (users: readonly NewUser[]): void => {
  const seen = new Set<string>();
  for (const user of users) {
    const flaw =
      flawOf(user) ??
      (seen.has(keyOfName(user.name)) ? 'is listed twice. Give each person a name of their own.' : undefined);
    if (flaw !== undefined) {
      refuse(user, flaw);
    }
    seen.add(keyOfName(user.name));
  }
};

const store = (db: Database, user: NewUser & { password: string; hash: string }, reset: boolean): Account => {
  const { password, hash } = user;
  const token = newToken();
  const old = db.one<{ id: number; name: string; role: Role }>(
    'SELECT id, name, role FROM users WHERE name_key = ?',
    keyOfName(user.name),
  );
  const [name, role] = [old?.name ?? user.name, user.role ?? old?.role ?? 'contestant'];
  if (old === undefined) {
    db.run(
      'INSERT INTO users (name, name_key, role, password_hash, token_hash) VALUES (?, ?, ?, ?, ?)',
      name,
      keyOfName(name),
      role,
      hash,
      hashToken(token),
    );
  } else if (reset) {
    db.run(
      'UPDATE users SET role = ?, password_hash = ?, token_hash = ? WHERE id = ?',
      role,
      hash,
      hashToken(token),
      old.id,
    );
    db.run('DELETE FROM sessions WHERE user_id = ?', old.id);
  } else {
    refuse(user, 'already has an account. Nothing was added. Use --reset to give it a new password.');
  }
  return { name, role, password, token };
};

/** Adds all the accounts to a server's data folder, or none. The server may be running. */
export const addUsers = async (
  data: string,
  given: readonly NewUser[],
  { reset = false }: AddUsersOptions = {},
): Promise<Account[]> => {
  const users = given.map((user) => ({ ...user, name: tidyName(user.name) }));
  checkUsers(users);
  const db = new Database(data);
  try {
    const hashed = await Promise.all(
      users.map(async ({ password = newPassword(), ...user }) => ({
        ...user,
        password,
        hash: await hashPassword(password),
      })),
    );
    return db.transaction(() => hashed.map((user) => store(db, user, reset)));
  } finally {
    db.close();
  }
};
