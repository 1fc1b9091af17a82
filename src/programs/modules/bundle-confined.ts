// A module can make esbuild open any file: by an import, a package.json, a source map, or a pattern such as
// require(`../${name}`), which no plugin sees. So for an untrusted module, esbuild runs in the sandbox.

import { dirname, resolve } from 'node:path';
import { compileLimitsOf } from '../../languages/compiler.js';
import type { Runtime } from '../../languages/runtime.js';
import { esbuildPath, SHELL_PATHS } from '../../languages/toolchain.js';
import type { ModuleSpec } from '../../model/program.js';
import { describeEnd } from '../../sandbox/describe.js';
import { succeeded } from '../../sandbox/run.js';
import { readNote, writeNote } from '../../support/cache.js';
import { AssizeError } from '../../support/errors.js';
import { stampOf } from '../../support/file-guard.js';
import { hashOf } from '../../support/hash.js';
import { printableLine } from '../../support/text.js';
import { type BundledModule, bundleModule } from './bundle.js';

/** The settings of bundle.ts, with the result on standard output. */
const FLAGS = [
  '--bundle',
  '--sourcemap=inline',
  '--sources-content=false',
  '--format=cjs',
  '--platform=node',
  '--target=node20',
  '--log-level=error',
  '--tsconfig-raw={}',
  '--external:assize',
];

/** A folder that a program is started in is writable, so a shell enters it instead. */
const IN_FOLDER = ['/bin/sh', '-c', 'cd "$0" && exec "$@"'];

const MAP_COMMENT = '//# sourceMappingURL=data:application/json;base64,';

const ERROR = /\[ERROR\] (.*)(?:\n\n {4}(\S.*):(\d+):\d+:\n)?/g;

/** esbuild's first error that has a place in a file, since those without one are its effects. */
const describeError = (path: string, messages: string): string | undefined => {
  const errors = [...messages.matchAll(ERROR)];
  const [, cause, file, line] = errors.find((error) => error[2] !== undefined) ?? errors[0] ?? [];
  return cause && `${file === undefined ? path : `${resolve(dirname(path), file)}:${line}`}: ${cause}`;
};

const build = async (runtime: Runtime, path: string, folder: string): Promise<BundledModule> => {
  const esbuild = esbuildPath();
  const limits = compileLimitsOf(runtime);
  const args = [...IN_FOLDER, dirname(path), esbuild, path, ...FLAGS];
  const result = await runtime.sandbox.run(
    { args, system: SHELL_PATHS, readable: [esbuild, folder], mayFork: true, limits },
    { signal: runtime.signal },
  );
  if (!succeeded(result)) {
    const cause = describeError(path, result.stderr.toString()) ?? `Bundling ${path} ${describeEnd(result, limits)}`;
    throw new AssizeError(
      'problem',
      `${printableLine(cause)}. Fix the module, and put all that it imports in the zip.`,
    );
  }
  const text = result.stdout.toString();
  const end = text.lastIndexOf(MAP_COMMENT);
  const sourceMap = Buffer.from(text.slice(end + MAP_COMMENT.length), 'base64').toString();
  return { kind: 'module', path, script: text.slice(0, end), sourceMap, isUntrusted: true };
};

/** Bundles one of a problem's modules: in the sandbox, if it is untrusted. Throws if it does not parse. */
export const bundleProblemModule = async (
  runtime: Runtime,
  { path, confinedTo }: ModuleSpec,
): Promise<BundledModule> => {
  if (confinedTo === undefined) {
    return bundleModule(path);
  }
  // An upload's files change only if it is unpacked again.
  const key = hashOf(confinedTo, path, stampOf(path), runtime.sandbox.machine.isolation);
  const cached = readNote<BundledModule>('modules', key);
  if (cached !== undefined) {
    return cached;
  }
  const bundle = await build(runtime, path, confinedTo);
  writeNote('modules', key, bundle);
  return bundle;
};
