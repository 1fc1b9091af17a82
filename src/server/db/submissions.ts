import type { JudgeResult, Verdict } from '../../model/result.js';
import type { Database } from './database.js';

export type Status = 'queued' | 'running' | 'done';

export interface Submission {
  id: number;
  userId: number;
  user: string;
  role: 'contestant' | 'organiser';
  problem: string;
  filename: string;
  language: string;
  createdAt: number;
  status: Status;
  /** Of its last judgement. They stand while it waits for another. */
  verdict: Verdict | null;
  score: number | null;
}

export interface Filter {
  userId?: number | undefined;
  problem?: string | undefined;
  /** Only ids below this. */
  before?: number | undefined;
}

const SELECT = `SELECT s.id, user_id AS userId, name AS user, role, problem, filename, language, created_at AS createdAt, status, verdict, score
  FROM submissions s JOIN users ON users.id = user_id`;

export class Submissions {
  /** Goes up with each change, so that what is computed from them can be kept until then. */
  version = 0;
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  #change<Result>(work: () => Result): Result {
    this.version++;
    return this.#db.transaction(work);
  }

  /** It is on the disk when this returns. */
  add(
    {
      userId,
      problem,
      filename,
      language,
      createdAt,
    }: Pick<Submission, 'userId' | 'problem' | 'filename' | 'language' | 'createdAt'>,
    source: string,
  ): number {
    return this.#change(() => {
      const { id } = this.#db.run(
        'INSERT INTO submissions (user_id, problem, filename, language, created_at) VALUES (?, ?, ?, ?, ?)',
        userId,
        problem,
        filename,
        language,
        createdAt,
      );
      // As JSON, since SQLite's text ends at a zero byte.
      this.#db.run('INSERT INTO contents (submission_id, source) VALUES (?, ?)', id, JSON.stringify(source));
      return id;
    });
  }

  find(id: number): Submission | undefined {
    return this.#db.one(`${SELECT} WHERE s.id = ?`, id);
  }

  /** The newest first. */
  list({ userId, problem, before = Number.MAX_SAFE_INTEGER }: Filter, limit: number): Submission[] {
    const whose = userId === undefined ? '? IS NULL' : 'user_id = ?';
    return this.#db.all(
      `${SELECT} WHERE ${whose} AND problem = coalesce(?, problem) AND s.id < ? ORDER BY s.id DESC LIMIT ?`,
      userId ?? null,
      problem ?? null,
      before,
      limit,
    );
  }

  /** The oldest first. */
  all(): Submission[] {
    return this.#db.all(`${SELECT} ORDER BY s.id`);
  }

  sourceOf(id: number): string {
    return JSON.parse(
      this.#db.one<{ source: string }>('SELECT source FROM contents WHERE submission_id = ?', id)!.source,
    );
  }

  resultOf(id: number): JudgeResult | null {
    return JSON.parse(
      this.#db.one<{ result: string | null }>('SELECT result FROM contents WHERE submission_id = ?', id)?.result ??
        'null',
    );
  }

  setStatus(ids: readonly number[], status: 'queued' | 'running'): void {
    this.#change(() => {
      for (const id of ids) {
        this.#db.run('UPDATE submissions SET status = ? WHERE id = ?', status, id);
      }
    });
  }

  /** If a rejudge was asked for meanwhile, the submission stays queued. */
  finish(id: number, result: JudgeResult): void {
    this.#change(() => {
      const status = "CASE status WHEN 'running' THEN 'done' ELSE status END";
      this.#db.run(
        `UPDATE submissions SET status = ${status}, judgements = judgements + 1, verdict = ?, score = ? WHERE id = ?`,
        result.verdict,
        result.score,
        id,
      );
      this.#db.run('UPDATE contents SET result = ? WHERE submission_id = ?', JSON.stringify(result), id);
    });
  }
}
