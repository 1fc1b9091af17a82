// Most C++ submissions start with <bits/stdc++.h>, and most of their compile time goes to it.
import { join } from 'node:path';
import { cachedFolder } from '../support/cache.js';
import { writeAtomically } from '../support/files.js';
import { hashOf } from '../support/hash.js';
import type { SourceFile } from './source-file.js';

const HEADER = 'all.h';

// Only blank lines and plain comments may come first: a macro or a pragma could change what the header means.
const STARTS_WITH_HEADER =
  /^(?:\s|\/\/[^\n\\]*\n|\/\*[^*\\]*(?:\*+[^*/\\][^*\\]*)*\*+\/)*#[ \t]*include[ \t]*<bits\/stdc\+\+\.h>[ \t]*(?:\/\/[^\n\\]*)?\n/;

/** The compile command, changed to precompile the header with the same flags. Undefined if it has another shape. */
const precompileCommand = (compile: readonly string[]): string[] | undefined => {
  const at = compile.indexOf('-o');
  const fits = compile.slice(at, at + 5).join(' ') === '-o main -x c++ {sources}' && compile.length === at + 5;
  return fits ? [...compile.slice(0, at), '-o', `${HEADER}.gch`, '-x', 'c++-header', HEADER] : undefined;
};

/**
 * The path of a precompiled header to include before `files`, if doing so cannot change what they compile to.
 * `run` runs a compile command in a folder. If that fails, the plain header is left there and does the same job.
 */
export const precompiledHeader = async (
  files: readonly SourceFile[],
  compile: readonly string[],
  toolchain: string,
  run: (command: string[], folder: string) => Promise<void>,
): Promise<string | undefined> => {
  const command = precompileCommand(compile);
  const startsWithHeader = ({ text }: SourceFile): boolean => STARTS_WITH_HEADER.test(text.slice(0, 20_000));
  if (command === undefined || files.length !== 1 || !files.every(startsWithHeader)) {
    return undefined;
  }
  const folder = await cachedFolder('headers', hashOf(toolchain, ...command), async (draft) => {
    writeAtomically(join(draft, HEADER), '#include <bits/stdc++.h>\n');
    await run(command, draft);
  });
  return join(folder, HEADER);
};
