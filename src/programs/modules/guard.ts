// A problem's modules run in this process. The engine's own watchdog ends one that hangs.
import { SourceMap } from 'node:module';
import { dirname, resolve } from 'node:path';
import { Script } from 'node:vm';
import { AssizeError, codeOf, messageOf } from '../../support/errors.js';
import { printableLine, shorten } from '../../support/text.js';
import { formatDuration } from '../../support/units.js';
import type { BundledModule } from './bundle.js';

export const MODULE_TIME_MS = 10_000;

export class ModuleTimeout extends AssizeError {}

const TASK = Symbol.for('assize.task');
const runTask = new Script("globalThis[Symbol.for('assize.task')]()");

/** The module that is running, or that was when the watchdog struck. */
let current: BundledModule | undefined;
let watching = false;

/** The file and line that threw, as the author knows them. */
const placeOf = (module: BundledModule, error: unknown): string => {
  const frame = String((error as Error | undefined)?.stack).split(`${module.path}:`)[1];
  const [line, column] = (/^(\d+):(\d+)/.exec(frame ?? '') ?? []).slice(1).map(Number);
  const entry = line === undefined ? {} : new SourceMap(JSON.parse(module.sourceMap)).findEntry(line - 1, column! - 1);
  return 'originalSource' in entry && 'originalLine' in entry
    ? `${resolve(dirname(module.path), decodeURIComponent(String(entry.originalSource)))}:${Number(entry.originalLine) + 1}`
    : module.path;
};

/** Runs `task`, which may make many calls into modules, under one watchdog: starting one costs a thread. */
export const watched = <Result>(task: () => Result, timeMs: number = MODULE_TIME_MS): Result => {
  if (watching) {
    return task();
  }
  watching = true;
  Reflect.set(globalThis, TASK, task);
  try {
    return runTask.runInThisContext({ timeout: Math.ceil(timeMs), displayErrors: false });
  } catch (error) {
    if (codeOf(error) === 'ERR_SCRIPT_EXECUTION_TIMEOUT') {
      const what = current?.path ?? "The problem's code";
      throw new ModuleTimeout(
        'problem',
        `${what} did not finish in ${formatDuration(timeMs)}. Look for an endless loop, or make it faster.`,
      );
    }
    throw error;
  } finally {
    watching = false;
    current = undefined;
    Reflect.deleteProperty(globalThis, TASK);
  }
};

/** Runs a module's code, so that a throw or a hang becomes an error that names it. */
export const guarded = <Result>(module: BundledModule, task: () => Result): Result =>
  watched(() => {
    current = module;
    let result: Result;
    try {
      result = task();
    } catch (error) {
      const reason = shorten(printableLine(messageOf(error)), 300);
      throw error instanceof AssizeError
        ? error
        : new AssizeError('problem', `${placeOf(module, error)} threw an error: ${reason}`, { cause: error });
    }
    if (result instanceof Promise) {
      result.catch(() => undefined);
      throw new AssizeError('problem', `${module.path} returned a promise. Make its function synchronous.`);
    }
    return result;
  });

/** What a module returned, for an error. */
export const describeValue = (value: unknown): string => {
  if (typeof value === 'function') {
    return 'a function';
  }
  if (typeof value === 'object' && value !== null) {
    return Array.isArray(value) ? 'an array' : 'an object';
  }
  return String(value);
};
