import { type Language, words } from '../language.js';
import { javascript, NODE_COMMAND, NODE_DEBUGGING } from './javascript.js';

// CommonJS keeps `require` working. Only top-level await needs a module, which is then given a `require`.
const TRANSPILE =
  'b() { "$0" "$1" --bundle --platform=node --log-level=error --outfile=out/main.js --format=$2 --banner:js="$3"; }; b "$1" cjs 2>/dev/null || b "$1" esm "$2"';
const REQUIRE = "globalThis.require = process.getBuiltinModule('module').createRequire(import.meta.url);";

export const typescript: Language = {
  ...javascript,
  id: 'typescript',
  name: 'TypeScript',
  aliases: [],
  extensions: ['.ts', '.mts', '.cts'],
  compile: ['/bin/sh', '-c', TRANSPILE, '{esbuild}', '{source}', REQUIRE],
  run: words(`${NODE_COMMAND} {dir}/out/main.js`),
  debugging: {
    ...NODE_DEBUGGING,
    builds: [
      ({ compile, run }) => ({
        compile: compile.map((word) => word.replace('--bundle', '--bundle --sourcemap=inline')),
        run: run.toSpliced(1, 0, '--enable-source-maps'),
      }),
    ],
  },
};
