import { createRequire, SourceMap } from 'node:module';
import { dirname, resolve } from 'node:path';
import { compileFunction } from 'node:vm';
import { AssizeError, messageOf } from '../../../support/errors.js';
import { printableLine, shorten } from '../../../support/text.js';
import type { BundledModule } from '../../modules/bundle.js';
import { enterModule } from './status.js';

/** A module needs no installed copy of Assize: what it uses arrives as arguments, and it imports only their types. */
const ASSIZE_IMPORT = { AssizeError };

/** The inner function lets a module declare the names of its scope itself. It adds no line, so the source map holds. */
export const SCRIPT_PREFIX = "'use strict';(() => {";

const evaluate = ({ path, script }: BundledModule): unknown => {
  const loaded: { exports: { default?: unknown } } = { exports: {} };
  const scope = {
    module: loaded,
    exports: loaded.exports,
    require: (name: string): unknown => (name === 'assize' ? ASSIZE_IMPORT : createRequire(path)(name)),
    __filename: path,
    __dirname: dirname(path),
  };
  const body = `${SCRIPT_PREFIX}${script}\n})()`;
  compileFunction(body, Object.keys(scope), { filename: path })(...Object.values(scope));
  return loaded.exports.default;
};

/** The file and line that threw, as the author knows them. */
const placeOf = ({ path, sourceMap }: BundledModule, error: unknown): string => {
  const frame = String((error as Error | undefined)?.stack).split(`${path}:`)[1];
  const position = /^(\d+):(\d+)/.exec(frame ?? '');
  if (position === null) {
    return path;
  }
  const entry = new SourceMap(JSON.parse(sourceMap)).findEntry(Number(position[1]) - 1, Number(position[2]) - 1);
  return 'originalSource' in entry && 'originalLine' in entry
    ? `${resolve(dirname(path), decodeURIComponent(String(entry.originalSource)))}:${Number(entry.originalLine) + 1}`
    : path;
};

/** One of the problem's modules. Its code is evaluated on first use. */
export class HostedModule {
  readonly path: string;
  readonly bundle: BundledModule;
  readonly #number: number;
  #loaded: { exported: unknown } | undefined;

  constructor(bundle: BundledModule, number: number) {
    this.path = bundle.path;
    this.bundle = bundle;
    this.#number = number;
  }

  /** Runs code of this module, so that a throw, a hang or a crash becomes an error that names it. */
  run<Result>(task: () => Result): Result {
    enterModule(this.#number);
    try {
      return task();
    } catch (error) {
      throw this.explain(error);
    }
  }

  explain(error: unknown): AssizeError {
    if (error instanceof AssizeError) {
      return error;
    }
    const reason = shorten(printableLine(messageOf(error)), 300);
    return new AssizeError('problem', `${placeOf(this.bundle, error)} threw an error: ${reason}`);
  }

  defaultExport(): unknown {
    this.#loaded ??= { exported: this.run(() => evaluate(this.bundle)) };
    return this.#loaded.exported;
  }

  /** `type` is the name of the function's type in the library, for the error. */
  exportedFunction<Callable>(type: string): Callable {
    const value = this.defaultExport();
    if (typeof value !== 'function') {
      throw new AssizeError(
        'problem',
        `${this.path} must export a function as its default. See the type ${type} in 'assize'.`,
      );
    }
    return value as Callable;
  }
}
