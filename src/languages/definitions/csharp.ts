import { dirname, join } from 'node:path';
import { listFolder } from '../../support/files.js';
import { type Debugging, errorThenTrace, replaceFlags } from '../debug/debugging.js';
import { type Language, type ToolParts, words } from '../language.js';

/** The newest SDK's compiler, and the libraries that programs are compiled against. `dotnet build` takes seconds longer. */
const findParts = async (dotnet: string): Promise<ToolParts | undefined> => {
  const root = dirname(dotnet);
  const packs = join(root, 'packs/Microsoft.NETCore.App.Ref');
  const sdk = listFolder(join(root, 'sdk')).findLast((name) => /^\d/.test(name));
  const pack = listFolder(packs).at(-1);
  if (sdk === undefined || pack === undefined) {
    return undefined;
  }
  const framework = pack.split('.', 2).join('.');
  const libraries = join(packs, pack, 'ref', `net${framework}`);
  const references = listFolder(libraries).filter((name) => name.endsWith('.dll'));
  return {
    version: `.NET SDK ${sdk}`,
    placeholders: {
      csc: join(root, 'sdk', sdk, 'Roslyn/bincore/csc.dll'),
      references: references.map((name) => `-reference:${join(libraries, name)}`),
      framework: `${framework}.0`,
    },
    // conda keeps the C++ libraries beside .NET's folder.
    readable: [root, ...['libstdc++.so.6', 'libgcc_s.so.1'].map((name) => join(root, '..', name))],
  };
};

/** The namespaces that a project made by `dotnet new console` has without `using`. */
const IMPLICIT_USINGS = words(
  'System System.Collections.Generic System.IO System.Linq System.Threading System.Threading.Tasks',
).map((name) => `global using ${name};`);

const RUNTIME_CONFIG = '{"runtimeOptions":{"framework":{"name":"Microsoft.NETCore.App","version":"{framework}"}}}';
const WRITE_PROJECT_FILES = 'echo "$0" > .usings.cs && echo "$1" > main.runtimeconfig.json && shift && exec "$@"';

const debugging: Debugging = {
  checks: 'overflow checks and a stack trace',
  builds: [({ compile }) => ({ compile: replaceFlags(compile, /^-optimize\+$/, ['-checked+', '-debug:embedded']) })],
  readError: errorThenTrace(/^Unhandled [Ee]xception[.:]\s+(.+)/m, /^Stack overflow\b.*/m),
  frame: /^\s+at .+ in (?<file>.+):(?:line )?(?<line>\d+) ?$/,
  causes: {
    'stack-overflow': /Stack ?overflow/i,
    'integer-overflow': /OverflowException/,
    'index-out-of-range': /OutOfRangeException/,
    'empty-container': /(?:Stack|Queue) empty|contains no elements/,
    'missing-key': /KeyNotFound/,
    'division-by-zero': /DivideByZero/,
    'null-value': /NullReference|ArgumentNull/,
    'bad-number': /FormatException/,
  },
};

const mono: Partial<Language> = {
  findParts: undefined,
  compile: words(
    '{tool} -optimize+ -unsafe -define:ONLINE_JUDGE -codepage:utf8 -r:System.Numerics -out:main.exe {sources}',
  ),
  run: words('{prefix}/bin/mono {dir}/main.exe'),
  env: {
    // By default Mono collects on other threads while the program goes on, so the peak of memory depends on the load.
    MONO_GC_PARAMS: 'soft-heap-limit={oldSpaceMB}m,major=marksweep,no-concurrent-sweep',
    MONO_DISABLE_SHARED_AREA: '1',
    MONO_DEBUG: 'no-gdb-backtrace',
  },
  readable: ['{prefix}/bin/mono', '/etc/mono', '{prefix}/etc/mono'],
  debugging: {
    ...debugging,
    builds: [
      ({ compile, run }) => ({
        compile: replaceFlags(compile, /^-optimize\+$/, ['-checked+', '-debug']),
        run: run.toSpliced(1, 0, '--debug'),
      }),
    ],
  },
};

export const csharp: Language = {
  id: 'csharp',
  name: 'C#',
  extensions: ['.cs'],
  sourceEncoding: 'utf-8',
  tool: ['dotnet', 'mcs'],
  changesByTool: { mcs: mono },
  install: 'conda install -c conda-forge dotnet-sdk, or for C# 7 only, apt install mono-mcs',
  version: ['--version'],
  findParts,
  compile: [
    ...['/bin/sh', '-c', WRITE_PROJECT_FILES, IMPLICIT_USINGS.join(' '), RUNTIME_CONFIG],
    ...words(
      '{tool} {csc} -nologo -optimize+ -unsafe -warn:0 -define:ONLINE_JUDGE -out:main.dll {references} .usings.cs {sources}',
    ),
  ],
  run: words('{tool} {dir}/main.dll'),
  env: {
    // Both of these make files in shared memory or sockets, which the sandbox refuses.
    DOTNET_EnableWriteXorExecute: '0',
    DOTNET_EnableDiagnostics: '0',
    DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: '1',
    DOTNET_SYSTEM_GLOBALIZATION_PREDEFINED_CULTURES_ONLY: '0',
    DOTNET_gcServer: '0',
    DOTNET_gcConcurrent: '0',
    // 4 MiB, in hexadecimal. By default, garbage may grow to the size of the processor's cache, which can be over the limit.
    DOTNET_GCgen0size: '400000',
    DOTNET_GCgen0MaxBudget: '400000',
    DOTNET_GCHeapHardLimit: '{heapBytesHex}',
    // 64 GiB of addresses, in regions of 1 MiB. With the few that a small limit reserves, a full heap gives SIGSEGV.
    DOTNET_GCRegionRange: '1000000000',
    DOTNET_GCRegionSize: '100000',
  },
  readsMemoryMap: true,
  timeFactor: 1,
  outOfMemory: ['OutOfMemoryException', 'Out of memory.'],
  debugging,
  selfTest:
    'using System;\nusing System.Linq;\nclass Sum { static void Main() { Console.WriteLine(Console.ReadLine().Split().Sum(int.Parse)); } }\n',
};
