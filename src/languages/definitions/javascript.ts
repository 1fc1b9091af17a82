import { type Debugging, errorThenTrace } from '../debug/debugging.js';
import { type Language, words } from '../language.js';

/** The command that starts Node. A small young generation keeps garbage from counting as memory. */
export const NODE_COMMAND =
  '{tool} --no-warnings --stack-size={stackKB} --max-old-space-size={oldSpaceMB} --max-semi-space-size={semiSpaceMB}';

// A plain --check passes anything that looks like a module, without reading the rest of it.
const CHECK_SYNTAX =
  '"$0" --no-experimental-detect-module --check "$1" 2>/dev/null || { "$0" --check "$1" && "$0" --input-type=module --check < "$1"; }';

export const NODE_DEBUGGING: Debugging = {
  checks: "Node's stack trace",
  unchecked: 'a read past the end of an array, or a number that loses digits above 2^53',
  readError: errorThenTrace(/^(\w*Error\b.*)\n(?:.*\n){0,20}? {4}at /m),
  frame: /^ {4}at (?:[^(]*\()?(?<file>.+?):(?<line>\d+):\d+\)?(?: \{)?$/,
  causes: {
    'null-value': /of (?:undefined|null)|undefined is not/,
    'division-by-zero': /Division by zero/,
    'bad-size': /Invalid (?:typed )?array length/,
    'stack-overflow': /Maximum call stack/,
    'bad-number': /to a BigInt/,
    'unknown-name': /is not defined/,
    'failed-assertion': /^AssertionError/,
  },
};

export const javascript: Language = {
  id: 'javascript',
  name: 'JavaScript',
  aliases: ['node'],
  extensions: ['.js', '.mjs', '.cjs'],
  sourceEncoding: 'utf-8',
  tool: ['node', 'nodejs'],
  install: 'apt install nodejs',
  version: ['--version'],
  locate: ['-p', 'process.execPath'],
  compile: ['/bin/sh', '-c', CHECK_SYNTAX, '{tool}', '{source}'],
  run: words(`${NODE_COMMAND} {dir}/{source}`),
  env: { OPENSSL_CONF: '/dev/null' },
  readable: ['/usr/share/nodejs'],
  timeFactor: 1,
  outOfMemory: ['JavaScript heap out of memory', 'Array buffer allocation failed', 'JavaScript invalid size error'],
  debugging: NODE_DEBUGGING,
  selfTest:
    "const [a, b] = require('fs').readFileSync('/dev/stdin', 'utf8').split(' ').map(Number);\nconsole.log(a + b);\n",
};
