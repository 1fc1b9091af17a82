import { type Connection, write } from './connection.js';
import type { Tables } from './schema.js';

type SettingName = Tables['settings']['name'];

export class SettingStore {
  readonly #connection: Connection;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  async get(name: SettingName): Promise<string | undefined> {
    const row = await this.#connection
      .selectFrom('settings')
      .select('value')
      .where('name', '=', name)
      .executeTakeFirst();
    return row?.value;
  }

  async set(name: SettingName, value: string): Promise<void> {
    await write(this.#connection, (transaction) =>
      transaction.replaceInto('settings').values({ name, value }).execute(),
    );
  }
}
