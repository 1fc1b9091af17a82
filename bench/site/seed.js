// The data of a large contest, written straight into the database.
import { createHash } from 'node:crypto';
import { dirname, join } from 'node:path';
import Sqlite from 'libsql';
import { write } from '../tools.js';

export const ACCOUNTS = 5000;
export const SUBMISSIONS = 100_000;
export const PROBLEMS = [...'abcdefghijklm'].map((letter) => `sum-${letter}`);
const TESTS = 40;

const PADDING = Array.from({ length: 40 }, (_, index) => `long unused${index}(long x) { return x * ${index} + 1; }\n`);

/** About 2 kB of C. A wrong one fails halfway through the tests. */
export const sourceOf = (isRight) => `#include <stdio.h>\n${PADDING.join('')}int main(void) {
  long sum = 0, x;
  while (scanf("%ld", &x) == 1) sum += x;
  printf("%ld\\n", ${isRight ? 'sum' : `sum % ${50 * TESTS}`});
}\n`;

/** Returns their folders. */
export const writeProblems = () =>
  PROBLEMS.map((id) => {
    for (let test = 1; test <= TESTS; test++) {
      const name = test === 1 ? 'sample' : String(test).padStart(2, '0');
      write(`${id}/${name}.in`, `${test}\n`.repeat(100));
      write(`${id}/${name}.ans`, `${100 * test}\n`);
    }
    const paragraph = 'Print $\\sum_{i=1}^{n} a_i$, where $1 \\le a_i \\le 10^9$, on a line of its own.\n\n';
    return dirname(write(`${id}/statement.md`, `# Sum ${id.at(-1).toUpperCase()}\n\n${paragraph.repeat(20)}`));
  });

/** The secret of an account's session and of its token. Account 1 is the organiser. */
export const secretOf = (userId) => `secret-of-user-${userId}`;

const addAccounts = (db) => {
  const addUser = db.prepare(
    "INSERT INTO users (id, name, name_key, role, password_hash, token_hash) VALUES (?1, ?2, ?2, ?3, '', ?4)",
  );
  const addSession = db.prepare('INSERT INTO sessions (user_id, hash, expires_at) VALUES (?, ?, ?)');
  for (let id = 1; id <= ACCOUNTS; id++) {
    const hash = createHash('sha256').update(secretOf(id)).digest('hex');
    addUser.run([id, `contestant ${id}`, id === 1 ? 'organiser' : 'contestant', hash]);
    addSession.run([id, hash, Date.now() + 86_400_000]);
  }
};

/** The author of a seeded submission. */
export const authorOf = (id) => 2 + (id % (ACCOUNTS - 1));

/** Copies submissions 1 and 2, which are a right and a wrong one that were really judged. Three in ten are right. */
const addSubmissions = (db, start, count) =>
  db.exec(`
    CREATE TEMP TABLE copies AS
      WITH RECURSIVE ids (id) AS (SELECT 3 UNION ALL SELECT id + 1 FROM ids WHERE id < ${count})
      SELECT id, iif(id * id % 1009 < 303, 1, 2) AS original, char(97 + id * id % 1013 % ${PROBLEMS.length}) AS letter FROM ids;
    INSERT INTO submissions (id, user_id, contest_id, problem, filename, language, created_at, judged_at, status,
        judgements, verdict, score, group_scores, problem_version)
      SELECT copies.id, 2 + copies.id % ${ACCOUNTS - 1}, contest_id, 'sum-' || letter, filename, language,
        ${start} + copies.id * 100, ${start} + copies.id * 100 + 2000, status, 1, verdict, score, group_scores, problem_version
      FROM copies CROSS JOIN submissions ON submissions.id = original;
    INSERT INTO contents (submission_id, source, result)
      SELECT id, source, result FROM copies CROSS JOIN contents ON submission_id = original;`);

export const change = (data, work) => {
  const db = new Sqlite(join(data, 'assize.db'));
  // The database is thrown away afterwards, so it need not survive a crash.
  db.exec('PRAGMA busy_timeout = 5000; PRAGMA synchronous = OFF');
  db.transaction(() => work(db))();
  db.exec('PRAGMA wal_checkpoint(TRUNCATE)');
  db.close();
};

export const seedAccounts = (data) => change(data, addAccounts);

/** They are spread over the first three hours from `start`. */
export const seedSubmissions = (data, start, count = SUBMISSIONS) =>
  change(data, (db) => addSubmissions(db, start, count));
