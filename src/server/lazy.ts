// The library's entry to the server. Fastify and SQLite are loaded only when one of these functions is called.

import type { ServeOptions, Server } from './serve.js';
import type { Account, AddUsersOptions, NewUser } from './services/accounts/add-users.js';

/** Starts the web judge. Resolves once the tests are made and the server is listening. */
export const serve = async (options: ServeOptions): Promise<Server> => (await import('./serve.js')).serve(options);

/** Adds all the accounts to a server's data folder, or none. The server may be running. */
export const addUsers = async (
  data: string,
  users: readonly NewUser[],
  options?: AddUsersOptions,
): Promise<Account[]> => (await import('./services/accounts/add-users.js')).addUsers(data, users, options);
