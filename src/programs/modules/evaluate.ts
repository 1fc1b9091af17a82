import { Console } from 'node:console';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { compileFunction } from 'node:vm';
import { AssizeError } from '../../support/errors.js';
import type { BundledModule } from './bundle.js';
import { guarded } from './guard.js';

/** A module needs no installed copy of Assize: what it uses arrives as arguments, and it imports only their types. */
const ASSIZE_IMPORT = { AssizeError };

const exported = new WeakMap<BundledModule, unknown>();

/** A module must not end the judge, whose exit status is a verdict, nor write where one JSON document may go. */
const moduleProcess: NodeJS.Process = new Proxy(process, {
  get: (target, key): unknown => {
    if (key === 'exit') {
      return (): never => {
        throw new Error('process.exit() is not for modules. Return a value instead.');
      };
    }
    return Reflect.get(target, key === 'stdout' ? 'stderr' : key);
  },
});

const evaluate = (module: BundledModule): unknown => {
  const loaded: { exports: { default?: unknown } } = { exports: {} };
  const imports = new Map<string, unknown>([
    ['assize', ASSIZE_IMPORT],
    ['process', moduleProcess],
  ]);
  const scope = {
    module: loaded,
    exports: loaded.exports,
    require: (name: string): unknown => imports.get(name.replace(/^node:/, '')) ?? createRequire(module.path)(name),
    process: moduleProcess,
    console: module.script.includes('console') ? new Console(process.stderr) : undefined,
    __filename: module.path,
    __dirname: dirname(module.path),
  };
  // The inner function lets a module declare a `process` of its own. It adds no line, so the source map holds.
  const body = `'use strict';(() => {${module.script}\n})()`;
  guarded(module, () => compileFunction(body, Object.keys(scope), { filename: module.path })(...Object.values(scope)));
  return loaded.exports.default;
};

export const defaultExport = (module: BundledModule): unknown => {
  if (!exported.has(module)) {
    exported.set(module, evaluate(module));
  }
  return exported.get(module);
};

/** `type` is the name of its type in the library, for the error. */
export const exportedFunction = <Callable>(module: BundledModule, type: string): Callable => {
  const value = defaultExport(module);
  if (typeof value !== 'function') {
    throw new AssizeError(
      'problem',
      `${module.path} must export a function as its default. See the type ${type} in 'assize'.`,
    );
  }
  return value as Callable;
};
