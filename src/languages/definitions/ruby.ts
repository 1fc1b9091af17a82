import { type Language, words } from '../language.js';

// `ruby -c` checks only one file.
const CHECK_SYNTAX =
  'ARGV.each do |path| RubyVM::InstructionSequence.compile_file(path); rescue SyntaxError => error; abort error.message end';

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
  selfTest: 'puts gets.split.sum(&:to_i)\n',
};
