import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { BuildFailure, Plugin } from 'esbuild';
import { readNote, writeNote } from '../../support/cache.js';
import { decodeText } from '../../support/decode.js';
import { AssizeError, messageOf } from '../../support/errors.js';
import { isFile } from '../../support/files.js';
import { hashOf } from '../../support/hash.js';
import { printable } from '../../support/text.js';

/** A problem's TypeScript module with all that it imports, as one CommonJS script. Plain data. */
export interface BundledModule {
  kind: 'module';
  path: string;
  script: string;
  sourceMap: string;
}

interface Note {
  /** The hash of each file that went in. */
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

const explain = (path: string, error: unknown): AssizeError => {
  const first = (error as BuildFailure).errors?.[0];
  const place = first?.location ? `${resolve(dirname(path), first.location.file)}:${first.location.line}` : path;
  return new AssizeError(
    'problem',
    `${place}: ${printable(first?.text ?? messageOf(error))}. Mend the module and try again.`,
  );
};

const build = async (path: string): Promise<Note> => {
  const esbuild = await import('esbuild');
  const { metafile, outputFiles } = await esbuild
    .build({
      entryPoints: [path],
      absWorkingDir: dirname(path),
      outfile: 'module.cjs',
      ...{ bundle: true, write: false, metafile: true, sourcemap: 'external', sourcesContent: false },
      ...{ format: 'cjs', platform: 'node', target: 'node20', logLevel: 'silent', tsconfigRaw: '{}' },
      external: ['assize'],
      plugins: [anyEncoding],
    })
    .catch((error: unknown) => {
      throw explain(path, error);
    });
  const files = Object.keys(metafile.inputs).map((input) => resolve(dirname(path), input));
  const [sourceMap, script] = ['.map', '.cjs'].map(
    (ending) => outputFiles.find((file) => file.path.endsWith(ending))!.text,
  );
  return {
    inputs: Object.fromEntries(files.map((file) => [file, hashOfFile(file)])),
    script: script!,
    sourceMap: sourceMap!,
  };
};

export const bundleModule = async (path: string): Promise<BundledModule> => {
  const key = hashOf(path);
  let note = readNote<Note>('modules', key);
  if (note === undefined || Object.entries(note.inputs).some(([file, hash]) => hashOfFile(file) !== hash)) {
    note = await build(path);
    writeNote('modules', key, note);
  }
  return { kind: 'module', path, script: note.script, sourceMap: note.sourceMap };
};
