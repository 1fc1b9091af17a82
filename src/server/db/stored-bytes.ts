import { sql } from 'kysely';
import type { Connection } from './connection.js';

/** What a user's sources and answer files take. `octet_length` reads a value's size without reading the value. */
export const storedBytesOf = async (connection: Connection, userId: number): Promise<number> => {
  const { bytes } = await connection
    .selectFrom('submissions')
    .innerJoin('contents', 'submission_id', 'submissions.id')
    .select(sql<number>`total(octet_length(source)) + total(octet_length(source_base64))`.as('bytes'))
    .where('user_id', '=', userId)
    .executeTakeFirstOrThrow();
  return bytes;
};
