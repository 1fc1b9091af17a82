// Runs a problem's TypeScript modules in a child process, so that a slow, endless or greedy one stops nothing else.
import type { Runtime } from '../../languages/runtime.js';
import { Random } from '../../notation/random.js';
import { GIB } from '../../support/units.js';
import type { CheckOutcome } from '../compare/outcome.js';
import type { Branch } from '../coverage/trace.js';
import { CallQueue } from './call-queue.js';
import type { ProblemModules, SolverRole } from './protocol.js';

export const MODULE_TIME_MS = 10_000;
const MODULE_MEMORY_BYTES = 2 * GIB;

const MAX_REMEMBERED_ANSWERS = 10_000;
const MAX_REMEMBERED_BYTES = 200;

export interface HostOptions {
  /** Confine the modules like a submission. Otherwise they can do all that the judge can. */
  confined: boolean;
  /** For each call. A solver's own time is given with the call. */
  timeMs?: number | undefined;
  memoryBytes?: number | undefined;
}

export interface ModuleCheckRequest {
  /** Called only once the checker has turned out to read the input. */
  readInput(): Buffer;
  output: Buffer;
  answer: Buffer;
}

export interface FamilyInfo {
  name: string;
  sizes: number[];
  /** The generator module that it comes from. Undefined if it is derived from the notation. */
  path: string | undefined;
}

export interface GenerateRequest {
  /** An index into `families()`. */
  family: number;
  size: number;
  /** Which of the family's tests this is, if it is one of the test set. */
  index?: number | undefined;
  /** Advanced by the draws that were made. Do not use it until the call has settled. */
  random: Random;
  tries: number;
}

/**
 * The modules of one problem. The process starts on first use, and again after it has ended. Calls run one at a time,
 * in the order made. A call rejects with a ModuleLimitError if its module runs out of time or of memory.
 */
export class ModuleHost {
  readonly #modules: ProblemModules;
  readonly #queue: CallQueue;
  #checkerReadsInput = false;
  /** Short answers that the checker accepted as their own output, without reading the input. */
  readonly #acceptedAnswers = new Set<string>();

  constructor({ sandbox }: Pick<Runtime, 'sandbox'>, modules: ProblemModules, options: HostOptions) {
    const { confined, timeMs = MODULE_TIME_MS, memoryBytes = MODULE_MEMORY_BYTES } = options;
    this.#modules = modules;
    this.#queue = new CallQueue(sandbox, { modules, confined, memoryBytes }, timeMs);
  }

  /** Evaluates the module, and rejects if its default export is not a function. */
  async load(role: 'checker' | SolverRole, signal?: AbortSignal): Promise<void> {
    await this.#queue.call({ type: 'load', role }, { signal });
  }

  async check(request: ModuleCheckRequest, signal?: AbortSignal): Promise<CheckOutcome> {
    signal?.throwIfAborted();
    const { output, answer } = request;
    const hasInput = this.#checkerReadsInput;
    const canRemember = !hasInput && output.length <= MAX_REMEMBERED_BYTES && output.equals(answer);
    if (canRemember && this.#acceptedAnswers.has(answer.toString('latin1'))) {
      return { verdict: 'AC', message: '' };
    }
    const { result } = await this.#queue.call(
      { type: 'check', outputBytes: output.length, answerBytes: answer.length, hasInput },
      { body: hasInput ? [output, answer, request.readInput()] : [output, answer], signal },
    );
    if (result === 'needs-input') {
      this.#checkerReadsInput = true;
      // Only a forged reply asks for an input that was sent.
      return hasInput ? { verdict: 'JE', message: 'The checker gave no verdict.' } : this.check(request, signal);
    }
    if (canRemember && result.verdict === 'AC' && this.#acceptedAnswers.size < MAX_REMEMBERED_ANSWERS) {
      this.#acceptedAnswers.add(answer.toString('latin1'));
    }
    const { verdict, message, outputSpan } = result;
    const isInOutput =
      outputSpan !== undefined && outputSpan.start <= outputSpan.end && outputSpan.end <= output.length;
    return isInOutput ? { verdict, message, outputSpan } : { verdict, message };
  }

  /** `ms` is the time that the solver took. Rejects with an InputError if the input does not fit the notation. */
  solve(
    role: SolverRole,
    input: Buffer,
    timeMs: number,
    signal?: AbortSignal,
  ): Promise<{ answer: Buffer; ms: number }> {
    return this.#solve(role, input, timeMs, false, signal);
  }

  /** `validate` and then `solve`, in one call that parses the input once. */
  validateAndSolve(
    role: SolverRole,
    input: Buffer,
    timeMs: number,
    signal?: AbortSignal,
  ): Promise<{ answer: Buffer; ms: number }> {
    return this.#solve(role, input, timeMs, true, signal);
  }

  async #solve(
    role: SolverRole,
    input: Buffer,
    timeMs: number,
    validate: boolean,
    signal: AbortSignal | undefined,
  ): Promise<{ answer: Buffer; ms: number }> {
    const { result, body } = await this.#queue.call(
      { type: 'solve', role, validate },
      { body: [input], signal, solver: { module: this.#modules[role], timeMs } },
    );
    return { answer: body, ms: result.ms };
  }

  /** Rejects with an InputError if the notation or a validator module rejects the input. Without a notation, any is valid. */
  async validate(input: Buffer, signal?: AbortSignal): Promise<void> {
    if (this.#modules.notation !== undefined) {
      await this.#queue.call({ type: 'validate' }, { body: [input], signal });
    }
  }

  /** The branches that the reference runs on a valid input. It must not have been called in another way. */
  async trace(input: Buffer, timeMs: number, signal?: AbortSignal): Promise<Branch[]> {
    const solver = { module: this.#modules.reference, timeMs };
    return (await this.#queue.call({ type: 'trace' }, { body: [input], signal, solver })).result;
  }

  /** A derived input of full size. Steps are any numbers, and one more step changes one of the input's choices. */
  async vary(steps: readonly number[], signal?: AbortSignal): Promise<Buffer | undefined> {
    const { result, body } = await this.#queue.call({ type: 'vary', steps }, { signal });
    return result.made ? body : undefined;
  }

  /** The families derived from the notation, then those of the generator module. */
  async families(signal?: AbortSignal): Promise<FamilyInfo[]> {
    const { result } = await this.#queue.call({ type: 'families' }, { signal });
    const generatorPath = this.#modules.generator?.path;
    return result.map(({ name, sizes, isDerived }) => ({ name, sizes, path: isDerived ? undefined : generatorPath }));
  }

  /** Undefined if none of the tries gave an input. The validators are not run on a generator module's input. */
  async generate(
    { family, size, index, random, tries }: GenerateRequest,
    signal?: AbortSignal,
  ): Promise<Buffer | undefined> {
    for (let left = tries; left > 0; ) {
      const { result, body } = await this.#queue.call(
        { type: 'generate', family, size, index, random: Random.saveState(random), tries: left },
        { signal },
      );
      Random.restoreState(random, result.random);
      if (result.made) {
        return body;
      }
      left -= result.tried;
    }
    return undefined;
  }

  /** Rejects the calls that are under way, and waits until the process is gone. Closing the sandbox ends it too. */
  close(): Promise<void> {
    return this.#queue.close();
  }
}
