import type { UserEditor, UserRow } from '../../db/users.js';
import { keyOfName } from './names.js';
import type { Account, NewUser } from './new-users.js';
import { hashPassword, hashToken, newPassword, newToken } from './secrets.js';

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
