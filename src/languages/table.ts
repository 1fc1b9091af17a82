import type { Language } from './language.js';

const words = (text: string): string[] => text.split(' ');

// Starts a script as `python script` does, but without the start-up hooks of whatever packages are installed, which can
// take a tenth of a second of the contestant's time. The packages themselves can still be imported.
const PYTHON_START = `def start():
  import site, sys
  site.setquit()
  del sys.argv[0], globals()['start']
  path = globals()['__file__'] = sys.argv[0]
  sys.path[:] = [path.rpartition('/')[0], *sys.path[1:], *site.getsitepackages()]
  sys.excepthook = lambda kind, error, trace: sys.__excepthook__(kind, error.with_traceback(trace.tb_next), trace.tb_next)
  with open(path, 'rb') as file:
    return compile(file.read(), path, 'exec')
exec(start())`;

const PYTHON = {
  version: ['--version'],
  locate: ['-I', '-c', 'import sys; print(sys.executable)'],
  compile: words('{tool} -I -S -m py_compile {sources}'),
  run: ['{tool}', '-B', '-S', '-c', PYTHON_START, '{dir}/{source}'],
  // By default, Python refuses to read or print an integer of over 4300 digits.
  env: { PYTHONINTMAXSTRDIGITS: '0' },
  timeFactor: 1,
  outOfMemory: ['MemoryError'],
  selfTest: 'print(sum(map(int, input().split())))\n',
};

const NODE = {
  tool: ['node', 'nodejs'],
  install: 'apt install nodejs',
  version: ['--version'],
  locate: ['-p', 'process.execPath'],
  env: { OPENSSL_CONF: '/dev/null' },
  readable: ['/usr/share/nodejs'],
  timeFactor: 1,
  outOfMemory: ['JavaScript heap out of memory', 'Array buffer allocation failed', 'JavaScript invalid size error'],
  selfTest:
    "const [a, b] = require('fs').readFileSync('/dev/stdin', 'utf8').split(' ').map(Number);\nconsole.log(a + b);\n",
};

// Small nurseries keep garbage from counting as memory.
const NODE_RUN =
  '{tool} --no-warnings --stack-size={stackKB} --max-old-space-size={oldSpaceMB} --max-semi-space-size={semiSpaceMB}';

// A plain --check passes anything that looks like a module, without reading the rest of it.
const CHECK_SYNTAX =
  '"$0" --no-experimental-detect-module --check "$1" 2>/dev/null || { "$0" --check "$1" && "$0" --input-type=module --check < "$1"; }';

// CommonJS keeps `require` working. Only top-level await needs a module, which is then given a `require`.
const TRANSPILE =
  'b() { "$0" "$1" --bundle --platform=node --log-level=error --outfile=out/main.js --format=$2 --banner:js="$3"; }; b "$1" cjs 2>/dev/null || b "$1" esm "$2"';
const REQUIRE = "globalThis.require = process.getBuiltinModule('module').createRequire(import.meta.url);";

export const BUILT_IN_LANGUAGES: readonly Language[] = [
  {
    id: 'c',
    name: 'C',
    extensions: ['.c'],
    tool: ['gcc', 'clang'],
    install: 'apt install gcc libc6-dev',
    version: ['--version'],
    compile: words('{tool} -O2 -std=gnu17 -DONLINE_JUDGE -pipe -pthread {static} -I. -o main -x c {sources} -lm'),
    run: ['{dir}/main'],
    timeFactor: 1,
    selfTest:
      '#include <stdio.h>\nint main(void) { int a, b; return scanf("%d %d", &a, &b) != 2 || printf("%d\\n", a + b) < 0; }\n',
  },
  {
    id: 'cpp',
    name: 'C++',
    extensions: ['.cpp', '.cc', '.cxx', '.c++'],
    tool: ['g++', 'clang++'],
    install: 'apt install g++',
    version: ['--version'],
    compile: words('{tool} -O2 -std=gnu++20 -DONLINE_JUDGE -pipe -pthread {static} -I. -o main -x c++ {sources}'),
    run: ['{dir}/main'],
    timeFactor: 1,
    outOfMemory: ['std::bad_alloc'],
    selfTest: '#include <iostream>\nint main() { int a, b; std::cin >> a >> b; std::cout << a + b << "\\n"; }\n',
  },
  {
    ...PYTHON,
    id: 'python',
    name: 'Python 3',
    extensions: ['.py', '.py3'],
    tool: ['python3'],
    install: 'apt install python3',
  },
  {
    ...PYTHON,
    id: 'pypy',
    name: 'PyPy',
    extensions: ['.py', '.pypy'],
    tool: ['pypy3'],
    install: 'apt install pypy3',
    // PyPy takes 48 MB itself, so it must collect early to fit in 64 MB.
    env: {
      ...PYTHON.env,
      PYPY_GC_MAJOR_COLLECT: '1.25',
      PYPY_GC_NURSERY: '1MB',
      PYPY_GC_MIN: '1MB',
      PYPY_GC_INCREMENT_STEP: '64MB',
    },
  },
  {
    id: 'java',
    name: 'Java',
    extensions: ['.java'],
    tool: ['javac'],
    install: 'apt install default-jdk-headless',
    version: ['-version'],
    locate: ['-J-XshowSettings:properties', '-version'],
    compile: words(
      '{tool} -J-XX:+UseSerialGC -J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1 -J-Xmx1g -J-Xss64m -encoding UTF-8 -proc:none -d classes {sources}',
    ),
    run: words(
      '{prefix}/bin/java -XX:+UseSerialGC -XX:-UsePerfData -Xss{stackKB}k -Xmn{nurseryMB}m -Xms{startHeapMB}m -Xmx{maxHeapMB}m -XX:MinHeapFreeRatio=15 -DONLINE_JUDGE=true -Dfile.encoding=UTF-8 -Djava.io.tmpdir=. -cp {dir}/classes {mainClass}',
    ),
    readable: ['{prefix}', '/etc/java*', '/usr/share/javazi*'],
    timeFactor: 1,
    outOfMemory: ['java.lang.OutOfMemoryError'],
    selfTest:
      'public class Sum { public static void main(String[] args) { java.util.Scanner in = new java.util.Scanner(System.in); System.out.println(in.nextInt() + in.nextInt()); } }\n',
  },
  {
    ...NODE,
    id: 'javascript',
    name: 'JavaScript',
    extensions: ['.js', '.mjs', '.cjs'],
    compile: ['/bin/sh', '-c', CHECK_SYNTAX, '{tool}', '{source}'],
    run: words(`${NODE_RUN} {dir}/{source}`),
  },
  {
    ...NODE,
    id: 'typescript',
    name: 'TypeScript',
    extensions: ['.ts', '.mts', '.cts'],
    compile: ['/bin/sh', '-c', TRANSPILE, '{esbuild}', '{source}', REQUIRE],
    run: words(`${NODE_RUN} {dir}/out/main.js`),
  },
  {
    id: 'rust',
    name: 'Rust',
    extensions: ['.rs'],
    tool: ['rustc'],
    install: 'apt install rustc',
    version: ['--version'],
    locate: ['--print', 'sysroot'],
    compile: words('{tool} -O --edition=2021 --crate-name=main --cfg=ONLINE_JUDGE -Cstrip=debuginfo -o main {source}'),
    run: ['{dir}/main'],
    timeFactor: 1,
    outOfMemory: ['memory allocation of'],
    selfTest:
      'fn main() { let mut s = String::new(); std::io::stdin().read_line(&mut s).unwrap(); println!("{}", s.split_whitespace().map(|w| w.parse::<i32>().unwrap()).sum::<i32>()); }\n',
  },
  {
    id: 'go',
    name: 'Go',
    extensions: ['.go'],
    tool: ['go'],
    install: 'apt install golang-go',
    version: ['version'],
    locate: ['env', 'GOROOT'],
    compile: words('{tool} build -buildmode=exe -o main {sources}'),
    run: ['{dir}/main'],
    env: {
      CGO_ENABLED: '0',
      GO111MODULE: 'off',
      GOTOOLCHAIN: 'local',
      GOMAXPROCS: '2',
      GOMEMLIMIT: '{softLimitMB}MiB',
    },
    readable: ['{prefix}', '/usr/share/go-*'],
    timeFactor: 1,
    outOfMemory: ['runtime: out of memory'],
    selfTest: 'package main\n\nimport "fmt"\n\nfunc main() { var a, b int; fmt.Scan(&a, &b); fmt.Println(a + b) }\n',
  },
  {
    id: 'pascal',
    name: 'Pascal',
    extensions: ['.pas', '.pp', '.dpr'],
    tool: ['fpc'],
    install: 'apt install fp-compiler',
    version: ['-iV'],
    compile: words('{tool} -O2 -XS -Sgic -l- -v0e -dONLINE_JUDGE -omain {source}'),
    run: ['{dir}/main'],
    readable: ['/etc/fpc*'],
    timeFactor: 1,
    outOfMemory: ['Runtime error 203', 'EOutOfMemory'],
    selfTest: 'var a, b: longint;\nbegin read(a, b); writeln(a + b) end.\n',
  },
];
