import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { BuildFailure, Plugin } from 'esbuild';
import { readNote, writeNote } from '../../support/cache.js';
import { decodeText } from '../../support/decode.js';
import { AssizeError, messageOf } from '../../support/errors.js';
import { isFile } from '../../support/files.js';
import { hashOf } from '../../support/hash.js';
import { required } from '../../support/required.js';
import { printable } from '../../support/text.js';

/** A problem's TypeScript module with all that it imports, as one CommonJS script. Plain data. */
export interface BundledModule {
  kind: 'module';
  path: string;
  script: string;
  sourceMap: string;
  /** It may only run confined, here or on a worker. */
  isUntrusted?: boolean | undefined;
}

interface CachedBundle {
  /** The hash of each source file, by its path. */
  inputs: Record<string, string>;
  script: string;
  sourceMap: string;
}

const hashOfFile = (path: string): string => (isFile(path) ? hashOf(readFileSync(path)) : '');

const anyEncoding: Plugin = {
  name: 'any-encoding',
  setup: (build) =>
    build.onLoad({ filter: /\.[mM]?[tT][sS]$/ }, ({ path }) => ({
      contents: decodeText(readFileSync(path)),
      loader: 'ts',
    })),
};

const bundleError = (path: string, error: unknown): AssizeError => {
  const first = (error as BuildFailure).errors?.[0];
  const place = first?.location ? `${resolve(dirname(path), first.location.file)}:${first.location.line}` : path;
  return new AssizeError(
    'problem',
    `${place}: ${printable(first?.text ?? messageOf(error))}. Fix the module and try again.`,
  );
};

const build = async (path: string): Promise<CachedBundle> => {
  const esbuild = await import('esbuild');
  const { metafile, outputFiles } = await esbuild
    .build({
      entryPoints: [path],
      absWorkingDir: dirname(path),
      outfile: 'module.cjs',
      bundle: true,
      write: false,
      metafile: true,
      sourcemap: 'external',
      sourcesContent: false,
      format: 'cjs',
      platform: 'node',
      target: 'node20',
      logLevel: 'silent',
      tsconfigRaw: '{}',
      external: ['assize'],
      plugins: [anyEncoding],
    })
    .catch((error: unknown) => {
      throw bundleError(path, error);
    });
  const files = Object.keys(metafile.inputs).map((input) => resolve(dirname(path), input));
  const outputText = (ending: string): string =>
    required(
      outputFiles.find((file) => file.path.endsWith(ending)),
      `the bundle's ${ending} file`,
    ).text;
  return {
    inputs: Object.fromEntries(files.map((file) => [file, hashOfFile(file)])),
    script: outputText('.cjs'),
    sourceMap: outputText('.map'),
  };
};

/** Bundles a trusted module, or takes it from the cache if none of its files has changed. Throws if it does not parse. */
export const bundleModule = async (path: string): Promise<BundledModule> => {
  const key = hashOf(path);
  let bundle = readNote<CachedBundle>('modules', key);
  if (bundle === undefined || Object.entries(bundle.inputs).some(([file, hash]) => hashOfFile(file) !== hash)) {
    bundle = await build(path);
    writeNote('modules', key, bundle);
  }
  return { kind: 'module', path, script: bundle.script, sourceMap: bundle.sourceMap };
};
