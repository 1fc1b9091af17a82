import { extname } from 'node:path';
import pLimit from 'p-limit';
import type { Executor } from '../executor/executor.js';
import { fingerprintDocket, fingerprintLanguage } from '../judge/fingerprint.js';
import type { Docket } from '../judge/judge-source.js';
import type { Runtime } from '../languages/runtime.js';
import { hashOfSource, type Source } from '../languages/source.js';
import type { JudgeResult, Verdict } from '../model/result.js';
import { hashOf } from '../support/hash.js';
import { settleAll } from '../support/promises.js';
import { eitherSignal } from '../support/signals.js';
import type { Entry } from './intake.js';
import type { Journal } from './journal.js';

export interface JudgedEvent {
  type: 'judged';
  contestant: string;
  problem: string;
  verdict: Verdict;
  /** The result is from an earlier run, or from an identical source. */
  reused: boolean;
  /** Set in the second judging, which has the hacks among its tests. */
  withHacks?: true;
  done: number;
  total: number;
  /** Undefined until there is something to go by. */
  remainingMs: number | undefined;
}

export interface Batch {
  runtime: Runtime;
  executor: Executor;
  journal: Journal;
  /** By problem id. */
  dockets: ReadonlyMap<string, Docket>;
  all: boolean;
  onProgress(event: JudgedEvent): void;
}

/** One result may serve several contestants, so the messages in it must not carry one's file name. */
export const anonymous = (source: Source): Source => ({ ...source, name: `main${extname(source.files[0]!.path)}` });

/** Groups the entries by all that decides their result. */
export const groupAlike = async (
  { runtime, dockets, all }: Batch,
  entries: readonly Entry[],
): Promise<Map<string, Entry[]>> => {
  const problems = new Map([...dockets].map(([id, docket]) => [id, fingerprintDocket(runtime, docket)]));
  const languages = new Map<string, string>();
  const alike = new Map<string, Entry[]>();
  for (const entry of entries) {
    const { language } = entry.source;
    languages.set(language, languages.get(language) ?? (await fingerprintLanguage(runtime, language)));
    const key = hashOf(problems.get(entry.problem)!, languages.get(language)!, hashOfSource(entry.source), String(all));
    alike.set(key, alike.get(key) ?? []);
    alike.get(key)!.push(entry);
  }
  return alike;
};

/** The result of each entry, in their order. Identical sources are judged once, and finished ones not again. */
export const judgeBatch = async (batch: Batch, entries: readonly Entry[]): Promise<JudgeResult[]> => {
  const { runtime, executor, journal, dockets, all } = batch;
  const results = new Map<Entry, JudgeResult>();
  const record = (sharing: readonly Entry[], result: JudgeResult, isFresh: boolean, remainingMs?: number): void => {
    for (const [index, entry] of sharing.entries()) {
      results.set(entry, result);
      const { contestant, problem } = entry;
      const progress = { done: results.size, total: entries.length, remainingMs };
      batch.onProgress({
        type: 'judged',
        contestant,
        problem,
        verdict: result.verdict,
        reused: !isFresh || index > 0,
        ...progress,
      });
    }
  };

  const waiting: [string, Entry[]][] = [];
  for (const [key, sharing] of await groupAlike(batch, entries)) {
    const saved = journal.read(key);
    if (saved === undefined) {
      waiting.push([key, sharing]);
    } else {
      record(sharing, saved, false);
    }
  }

  const limit = pLimit(executor.capacity);
  const failed = new AbortController();
  const start = performance.now();
  let finished = 0;
  const judgeOne = async ([key, sharing]: [string, Entry[]]): Promise<void> => {
    const signal = eitherSignal(failed.signal, runtime.signal);
    signal.throwIfAborted();
    const { problem, source } = sharing[0]!;
    try {
      const result = await executor.judge({ docket: dockets.get(problem)!, source: anonymous(source), all }, signal);
      journal.write(key, result);
      finished++;
      // Workers come and go.
      limit.concurrency = executor.capacity;
      record(sharing, result, true, ((performance.now() - start) / finished) * (waiting.length - finished));
    } catch (error) {
      failed.abort(error);
      throw failed.signal.reason;
    }
  };
  await settleAll(waiting.map((item) => limit(judgeOne, item)));
  return entries.map((entry) => results.get(entry)!);
};
