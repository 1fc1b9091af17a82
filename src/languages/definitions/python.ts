import { type Language, words } from '../language.js';

// Starts a script as `python script` does, but without the start-up hooks of whatever packages are installed, which can
// take a tenth of a second of the contestant's time. The packages themselves can still be imported.
const START = `def start():
  import site, sys
  site.setquit()
  del sys.argv[0], globals()['start']
  path = globals()['__file__'] = sys.argv[0]
  sys.path[:] = [path.rpartition('/')[0], *sys.path[1:], *site.getsitepackages()]
  sys.excepthook = lambda kind, error, trace: sys.__excepthook__(kind, error.with_traceback(trace.tb_next), trace.tb_next)
  with open(path, 'rb') as file:
    return compile(file.read(), path, 'exec')
exec(start())`;

export const python: Language = {
  id: 'python',
  name: 'Python 3',
  aliases: ['python3'],
  extensions: ['.py', '.py3'],
  sourceEncoding: 'declared',
  tool: ['python3'],
  install: 'apt install python3',
  version: ['--version'],
  locate: ['-I', '-c', 'import sys; print(sys.executable)'],
  compile: words('{tool} -I -S -m py_compile {sources}'),
  run: ['{tool}', '-B', '-S', '-c', START, '{dir}/{source}'],
  // By default, Python refuses to read or print an integer of over 4300 digits.
  env: { PYTHONINTMAXSTRDIGITS: '0' },
  timeFactor: 1,
  outOfMemory: ['MemoryError'],
  selfTest: 'print(sum(map(int, input().split())))\n',
};
