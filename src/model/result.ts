import type { Isolation } from '../sandbox/run.js';

export type Verdict = 'AC' | 'WA' | 'TLE' | 'MLE' | 'OLE' | 'RTE' | 'CE' | 'JE';

export type TestVerdict = Verdict | 'SKIPPED';

/** A bounded, printable view of a file. A line that is cut shows "…" where it is cut. */
export interface Excerpt {
  lines: string[];
  /** The number, from 1, that `lines[0]` has in the file. */
  firstLine: number;
  /** How many lines follow the last one shown. */
  moreLines: number;
  /** The first difference: an index into `lines` and offsets into that string. It is empty where text is missing. */
  mark?: { line: number; start: number; end: number };
}

export interface Failure {
  input: Excerpt;
  expected: Excerpt;
  actual: Excerpt;
  /** The start and the end of standard error, printable. */
  stderr: string;
  /** Where the whole test is, on the machine that judged. */
  inputPath: string;
  answerPath: string;
}

export interface TestResult {
  name: string;
  verdict: TestVerdict;
  cpuMs: number;
  wallMs: number;
  memoryKiB: number;
  /** Why it failed. It may quote the program's output. */
  message: string;
  /** A partial score from the checker: a part of the test's worth from 0 to 1, or else points. */
  share?: number;
  points?: number;
  /** The talk with the interactor, if asked for: `<` starts a line that the program got, and `>` one that it wrote. */
  transcript?: string;
  /** Set on a test that contestants may see. */
  sample?: true;
  /** Kept for the first few failures. */
  failure?: Failure;
}

export interface GroupResult {
  name: string;
  /** That of its first failing test; SKIPPED if a group that it needs failed. */
  verdict: TestVerdict;
  score: number;
  maxScore: number;
}

export interface JudgeResult {
  schema: 1;
  problem: string;
  language: string;
  verdict: Verdict;
  /** Null when the verdict is JE: the score is unknown, not zero. */
  score: number | null;
  maxScore: number;
  isolation: Isolation;
  /** The reason for a verdict other than AC. */
  message: string;
  /** What the compiler printed: bounded and printable. */
  compileOutput: string;
  /** The limits that applied, after the language's time factor. */
  limits: { timeMs: number; memoryKiB: number };
  groups: GroupResult[];
  tests: TestResult[];
  warnings: string[];
}

export type JudgeEvent =
  | { type: 'generating'; done: number; total: number }
  | { type: 'compiling'; language: string }
  | { type: 'running'; total: number }
  /** Sent for each test in test order, skipped ones too. */
  | { type: 'test'; test: TestResult; done: number; total: number };
