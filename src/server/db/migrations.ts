/**
 * Migration N takes a database from version N to N + 1, and `user_version` holds the version. Users keep these databases:
 * add migrations, and never change one. Keep schema.ts in step.
 */
export const MIGRATIONS: readonly string[] = [
  `CREATE TABLE users (
     id INTEGER PRIMARY KEY,
     name TEXT NOT NULL,
     name_key TEXT NOT NULL UNIQUE,
     role TEXT NOT NULL CHECK (role IN ('contestant', 'organiser')),
     password_hash TEXT NOT NULL,
     token_hash TEXT NOT NULL UNIQUE
   );
   CREATE TABLE sessions (
     hash TEXT PRIMARY KEY,
     user_id INTEGER NOT NULL REFERENCES users,
     expires_at INTEGER NOT NULL
   );
   CREATE TABLE submissions (
     id INTEGER PRIMARY KEY AUTOINCREMENT,
     user_id INTEGER NOT NULL REFERENCES users,
     problem TEXT NOT NULL,
     filename TEXT NOT NULL,
     language TEXT NOT NULL,
     created_at INTEGER NOT NULL,
     status TEXT NOT NULL DEFAULT 'queued' CHECK (status IN ('queued', 'running', 'done')),
     judgements INTEGER NOT NULL DEFAULT 0,
     verdict TEXT,
     score REAL
   );
   CREATE INDEX submissions_by_user ON submissions (user_id, id);
   CREATE TABLE contents (
     submission_id INTEGER PRIMARY KEY REFERENCES submissions,
     source TEXT NOT NULL,
     result TEXT
   );
   CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);`,
  'ALTER TABLE contents ADD COLUMN source_base64 TEXT;',
];
