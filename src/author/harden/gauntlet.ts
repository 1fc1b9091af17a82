import type { Docket } from '../../judge/judge-source.js';
import { runTest } from '../../judge/run-test.js';
import type { Program } from '../../languages/program.js';
import type { Runtime } from '../../languages/runtime.js';
import type { TestCase } from '../../model/problem.js';
import type { TestResult } from '../../model/result.js';
import { AssizeError } from '../../support/errors.js';

/** The current tests, asked only whether any catches a program. One that does moves to the front, as it may well again. */
export class Gauntlet {
  readonly #docket: Docket;
  #order: readonly TestCase[];

  constructor(docket: Docket) {
    this.#docket = docket;
    this.#order = docket.tests;
  }

  async firstCatch(runtime: Runtime, program: Program): Promise<TestResult | undefined> {
    for (const test of this.#order) {
      const result = await runTest(runtime, { ...this.#docket, program }, test);
      if (result.verdict === 'JE') {
        throw new AssizeError('system', `The judge failed on ${test.name}: ${result.message}`);
      }
      if (result.verdict !== 'AC') {
        this.#order = [test, ...this.#order.filter((other) => other !== test)];
        return result;
      }
    }
    return undefined;
  }
}
