import { type Language, words } from '../language.js';

// Starts a script as `python script` does, but without the start-up hooks of whatever packages are installed, which can
// take a tenth of a second of the contestant's time. The packages themselves can still be imported.
const START = `def start():
  import os, site, sys
  site.setquit()
  del sys.argv[0], globals()['start']
  path = globals()['__file__'] = sys.argv[0]
  sys.path[:] = [path.rpartition('/')[0], *sys.path[1:], *filter(None, os.environ.pop('PACKAGE_FOLDERS').split(':'))]
  sys.excepthook = lambda kind, error, trace: sys.__excepthook__(kind, error.with_traceback(trace.tb_next), trace.tb_next)
  with open(path, 'rb') as file:
    return compile(file.read(), path, 'exec')
exec(start())`;

// In the order that Python searches them. Folders that .pth files add are left out: they may be any of the user's.
const PRINT_PACKAGE_FOLDERS = `import site, sys
folders = ([site.getusersitepackages()] if site.ENABLE_USER_SITE else []) + site.getsitepackages()
print('\\n'.join(sorted(folders, key=(sys.path + folders).index)))`;

export const python: Language = {
  id: 'python',
  name: 'Python 3',
  aliases: ['python3'],
  extensions: ['.py', '.py3'],
  sourceEncoding: 'declared',
  tool: ['python3'],
  install: 'apt install python3',
  version: ['--version'],
  // A virtual environment may hold a copy of Python, far from the standard library.
  locate: ['-I', '-c', 'import sys; print(getattr(sys, "_base_executable", sys.executable))'],
  packages: ['-c', PRINT_PACKAGE_FOLDERS],
  compile: words('{tool} -I -S -m py_compile {sources}'),
  run: ['{tool}', '-B', '-S', '-c', START, '{dir}/{source}'],
  env: {
    PACKAGE_FOLDERS: '{packages}',
    // By default, Python refuses to read or print an integer of over 4300 digits.
    PYTHONINTMAXSTRDIGITS: '0',
    // By default, NumPy starts a thread for each core, and their time counts.
    OMP_NUM_THREADS: '1',
  },
  timeFactor: 1,
  outOfMemory: ['MemoryError'],
  threadCrash: ['Exception in thread ', 'Exception ignored in thread started by'],
  selfTest: 'print(sum(map(int, input().split())))\n',
};
