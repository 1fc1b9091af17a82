import type { ProblemSpec } from '../model/problem.js';

/** What a loader has to say of the parts of a package that it ignores or cannot find. */
export class Warnings {
  readonly #all: string[] = [];
  readonly #serious: string[] = [];

  /** For a part that changes no verdict, or is unlikely to. */
  push(...messages: string[]): void {
    this.#all.push(...messages);
  }

  /** For a part without which verdicts may be wrong. */
  pushSerious(...messages: string[]): void {
    this.#all.push(...messages);
    this.#serious.push(...messages);
  }

  toFields(): Pick<ProblemSpec, 'warnings' | 'seriousWarnings'> {
    return { warnings: this.#all, seriousWarnings: this.#serious };
  }
}

export const withSeriousWarning = (problem: ProblemSpec, message: string): ProblemSpec => ({
  ...problem,
  warnings: [message, ...problem.warnings],
  seriousWarnings: [message, ...(problem.seriousWarnings ?? [])],
});
