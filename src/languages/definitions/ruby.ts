import { type Debugging, errorThenTrace } from '../debug/debugging.js';
import { type Language, words } from '../language.js';

// `ruby -c` checks only one file.
const CHECK_SYNTAX =
  'ARGV.each do |path| RubyVM::InstructionSequence.compile_file(path); rescue SyntaxError => error; abort error.message end';

const debugging: Debugging = {
  checks: "Ruby's backtrace",
  readError: errorThenTrace(/^\S.*?:\d+:in [`'][^'\n]*': (.+)/m),
  frame: /^(?:\tfrom )?(?<file>.+?):(?<line>\d+):in /,
  causes: {
    'null-value': /\bnil\b/,
    'index-out-of-range': /IndexError/,
    'missing-key': /KeyError/,
    'division-by-zero': /ZeroDivisionError/,
    'stack-overflow': /SystemStackError/,
    'end-of-input': /EOFError/,
    'bad-number': /invalid value for (?:Integer|Float)/,
    'unknown-name': /undefined local variable|uninitialized constant/,
  },
};

export const ruby: Language = {
  id: 'ruby',
  name: 'Ruby',
  extensions: ['.rb'],
  sourceEncoding: 'declared',
  tool: ['ruby'],
  install: 'apt install ruby',
  version: ['--version'],
  locate: ['-e', 'puts RbConfig.ruby'],
  compile: ['{tool}', '--disable-gems', '-e', CHECK_SYNTAX, '{sources}'],
  run: words('{tool} -I {dir} {dir}/{source}'),
  // The sizes are in bytes.
  env: {
    // Ruby keeps calls on a stack of its own, which by default holds about 10,000.
    RUBY_THREAD_VM_STACK_SIZE: '{stackKB}000',
    RUBY_THREAD_MACHINE_STACK_SIZE: '{stackKB}000',
    // By default, up to 160 MB of garbage may wait to be collected.
    RUBY_GC_MALLOC_LIMIT: '{nurseryMB}000000',
    RUBY_GC_MALLOC_LIMIT_MAX: '{nurseryMB}000000',
    RUBY_GC_OLDMALLOC_LIMIT: '{nurseryMB}000000',
    RUBY_GC_OLDMALLOC_LIMIT_MAX: '{nurseryMB}000000',
  },
  readable: ['{prefix}/share/ruby*', '{prefix}/share/gems', '/var/lib/gems'],
  timeFactor: 1,
  outOfMemory: ['NoMemoryError', 'failed to allocate memory'],
  debugging,
  selfTest: 'puts gets.split.sum(&:to_i)\n',
};
