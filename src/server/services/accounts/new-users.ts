import { AssizeError } from '../../../support/errors.js';
import { printableLine } from '../../../support/text.js';
import type { Role } from '../../db/enums.js';
import { keyOfName, normaliseName } from './names.js';
import { isUsablePassword, PASSWORD_LENGTHS } from './secrets.js';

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

const MAX_NAME_LENGTH = 80;

export const userError = ({ name, place }: NewUser, reason: string): AssizeError => {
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
