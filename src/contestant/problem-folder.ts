// A received problem's folder, in which any source that is saved is judged.
import { readFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { loadProblem } from '../formats/load.js';
import { languageOfFile } from '../languages/detect.js';
import type { Language } from '../languages/language.js';
import { isFile, listFolder } from '../support/files.js';
import { ChangingProblem } from './changing-problem.js';
import type { Starter } from './companion/save-problem.js';
import type { SaveQueue } from './save-queue.js';
import { type FileWatcher, watchFiles } from './watch-files.js';

/** Programs that go with a solution, and solve nothing themselves. */
const TOOL_NAME = /^(?:gen|generator|validator|checker|interactor)(?![a-z])/i;
const BRUTE_FORCE_NAME = /^(?:brute|naive|slow)/i;

export interface FolderContext {
  queue: SaveQueue;
  languages: readonly Language[];
  starter: Starter | undefined;
  onWarning(message: string): void;
}

/** The programs for a stress test. `bruteForce` is undefined until the user has written one. */
export interface StressPair {
  solution: string;
  bruteForce: string | undefined;
}

export class ProblemFolder {
  readonly #path: string;
  readonly #context: FolderContext;
  readonly #problem: ChangingProblem;
  /** The one that was saved last. A change to the tests has it judged again. */
  #solution: string | undefined;

  constructor(path: string, context: FolderContext) {
    this.#path = path;
    this.#context = context;
    this.#problem = new ChangingProblem(() => loadProblem(resolve(path)));
  }

  watch(): Promise<FileWatcher> {
    return watchFiles([this.#path], { onChange: (paths) => this.#onChange(paths), onWarning: this.#context.onWarning });
  }

  stressPair(): StressPair | undefined {
    const names = listFolder(this.#path).filter((name) => this.#isSource(name));
    const bruteForce = names.find((name) => BRUTE_FORCE_NAME.test(name));
    return this.#solution === undefined
      ? undefined
      : { solution: this.#solution, bruteForce: bruteForce && join(this.#path, bruteForce) };
  }

  #isSource(name: string): boolean {
    const isProgram = languageOfFile(this.#context.languages, name) !== undefined && !TOOL_NAME.test(name);
    return isProgram && isFile(join(this.#path, name));
  }

  #shouldJudge(name: string): boolean {
    return this.#isSource(name) && !this.#isUntouchedStarter(name);
  }

  #isUntouchedStarter(name: string): boolean {
    const { starter } = this.#context;
    try {
      return starter?.name === name && readFileSync(join(this.#path, name)).equals(starter.content);
    } catch {
      // Judging it reports why it cannot be read.
      return false;
    }
  }

  async #onChange(paths: readonly string[]): Promise<void> {
    const { queue } = this.#context;
    const saved = paths
      .filter((path) => dirname(path) === resolve(this.#path))
      .map((path) => basename(path))
      .filter((name) => this.#shouldJudge(name));
    for (const name of saved) {
      const source = join(this.#path, name);
      this.#solution = BRUTE_FORCE_NAME.test(name) ? this.#solution : source;
      queue.add(this.#problem, source);
    }
    const solution = this.#solution;
    const mayJudgeAgain = saved.length === 0 && solution !== undefined && this.#shouldJudge(basename(solution));
    if (mayJudgeAgain && (await this.#problem.hasChanged())) {
      queue.add(this.#problem, solution);
    }
  }
}
