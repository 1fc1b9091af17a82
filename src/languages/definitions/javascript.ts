import { type Language, words } from '../language.js';

/** The command that starts Node. A small young generation keeps garbage from counting as memory. */
export const NODE_COMMAND =
  '{tool} --no-warnings --stack-size={stackKB} --max-old-space-size={oldSpaceMB} --max-semi-space-size={semiSpaceMB}';

// A plain --check passes anything that looks like a module, without reading the rest of it.
const CHECK_SYNTAX =
  '"$0" --no-experimental-detect-module --check "$1" 2>/dev/null || { "$0" --check "$1" && "$0" --input-type=module --check < "$1"; }';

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
  selfTest:
    "const [a, b] = require('fs').readFileSync('/dev/stdin', 'utf8').split(' ').map(Number);\nconsole.log(a + b);\n",
};
