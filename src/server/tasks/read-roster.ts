import { checkUsers, type NewUser } from '../services/accounts/new-users.js';
import { readRoster } from '../services/accounts/roster.js';
import { defineTask } from './process/child.js';

export interface RosterFile {
  /** What messages call it. */
  name: string;
  bytes: Uint8Array;
  encoding: string | undefined;
}

export interface Roster {
  users: NewUser[];
  warnings: string[];
}

await defineTask<RosterFile, Roster>(async ({ name, bytes, encoding }) => {
  const warnings: string[] = [];
  const options = { bytes: Buffer.from(bytes), encoding, onWarning: (message: string) => warnings.push(message) };
  return { users: checkUsers(readRoster(name, options)), warnings };
});
