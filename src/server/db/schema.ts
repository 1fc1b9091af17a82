// The tables that migrations.ts creates, as Kysely's types. Times are milliseconds since 1970.
import type { Generated } from 'kysely';
import type { Verdict } from '../../model/result.js';
import type { Role, SubmissionStatus } from './enums.js';

export interface Tables {
  users: {
    id: Generated<number>;
    name: string;
    name_key: string;
    role: Role;
    password_hash: string;
    token_hash: string;
  };
  sessions: {
    hash: string;
    user_id: number;
    expires_at: number;
  };
  submissions: {
    id: Generated<number>;
    user_id: number;
    problem: string;
    filename: string;
    language: string;
    created_at: number;
    status: Generated<SubmissionStatus>;
    judgements: Generated<number>;
    verdict: Verdict | null;
    score: number | null;
  };
  /** The large parts of a submission, kept apart so that lists and scoreboards do not read them. */
  contents: {
    submission_id: number;
    /** A JSON string, since the driver ends a text at a zero byte. */
    source: string;
    /** The bytes of an uploaded file, if they are not `source` in UTF-8. */
    source_base64: string | null;
    /** A JudgeResult as JSON. */
    result: string | null;
  };
  settings: {
    name: 'revealed';
    value: string;
  };
}
