import { randomBytes, scryptSync } from 'node:crypto';
import { openDatabase } from '../../src/server/db/database.js';
import { saveUsers } from '../../src/server/services/accounts/save-users.js';
import { newPassword } from '../../src/server/services/accounts/secrets.js';

const withCheapHash = ({ password = newPassword(), ...user }) => {
  const salt = randomBytes(16);
  const key = scryptSync(password, salt, 32, { N: 2, r: 1, p: 1 });
  return {
    ...user,
    password,
    passwordHash: ['scrypt', 2, 1, 1, salt.toString('base64'), key.toString('base64')].join('$'),
  };
};

/** As `addUsers`, with scrypt at its lowest cost. A hash records its cost, so signing in is quick too. */
export const addQuickUsers = async (data, users) => {
  const db = await openDatabase(data);
  try {
    return await db.users.edit((editor) => saveUsers(editor, users.map(withCheapHash), new Map()));
  } finally {
    await db.close();
  }
};
