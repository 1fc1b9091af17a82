// Decides which tests an example solution is run on. It goes on past the first failure while that is cheap, so that the
// report shows which tests catch it, and for as long as its package's expectations need more results.

import type { TestResult } from '../../model/result.js';
import type { Expectation } from '../../model/solution.js';
import type { TestCase } from '../../model/test-plan.js';
import { isFailure } from '../../model/verdicts.js';
import { isAboutScore, isForbidden, meetsRequirement, needsTest } from './expectations.js';

/** The CPU time that a solution may use after its first failure. */
const MAX_EXTRA_MS = 2000;
/** How often a solution may exceed a limit, which costs much time or memory each time. */
const MAX_LIMITS_EXCEEDED = 2;
const LIMIT_VERDICTS = new Set(['TLE', 'MLE', 'OLE']);

export class TestSelector {
  readonly #expectations: readonly Expectation[];
  readonly #quick: boolean;
  /** The expectations whose required verdict some test has given. */
  readonly #met = new Set<Expectation>();
  #recorded = 0;
  #hasFailed = false;
  #hasJudgeError = false;
  #hasForbiddenVerdict = false;
  #extraMs = 0;
  #limitsExceeded = 0;

  constructor(expectations: readonly Expectation[], quick: boolean) {
    this.#expectations = expectations;
    this.#quick = quick;
  }

  #record(result: TestResult): void {
    this.#recorded++;
    this.#extraMs += this.#hasFailed ? result.cpuMs : 0;
    this.#limitsExceeded += LIMIT_VERDICTS.has(result.verdict) ? 1 : 0;
    this.#hasFailed ||= isFailure(result);
    this.#hasJudgeError ||= result.verdict === 'JE';
    for (const expectation of this.#expectations) {
      this.#hasForbiddenVerdict ||= isForbidden(expectation, result);
      if (meetsRequirement(expectation, result)) {
        this.#met.add(expectation);
      }
    }
  }

  /** `results` are those of the tests so far. Each is looked at once, however often this is called. */
  shouldRun({ name }: TestCase, affectsScore: boolean, results: readonly TestResult[]): boolean {
    for (const result of results.slice(this.#recorded)) {
      this.#record(result);
    }
    if (this.#hasJudgeError) {
      return false;
    }
    const isCheap = !this.#quick && this.#extraMs <= MAX_EXTRA_MS && this.#limitsExceeded < MAX_LIMITS_EXCEEDED;
    if (!this.#hasFailed || isCheap || (affectsScore && this.#expectations.some(isAboutScore))) {
      return true;
    }
    return (
      !this.#hasForbiddenVerdict &&
      this.#expectations.some((expectation) => needsTest(expectation, name, this.#met.has(expectation)))
    );
  }
}
