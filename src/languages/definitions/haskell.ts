import { type Debugging, errorThenTrace } from '../debug/debugging.js';
import { type Language, words } from '../language.js';

const debugging: Debugging = {
  checks: "Haskell's error report",
  unchecked: 'an overflow of Int',
  readError: errorThenTrace(/^main: Uncaught exception .+\n\n(.+)/m, /^main: (.+)/m),
  frame: /(?<file>[^\s:]+\.hs):\(?(?<line>\d+)[:,]/,
  causes: {
    'index-out-of-range': /index too large|negative index|array index|out of range/,
    'empty-container': /empty list/,
    'missing-key': /not an element in the map/,
    'division-by-zero': /divide by zero/,
    'null-value': /fromJust/,
    'stack-overflow': /stack overflow/,
    'end-of-input': /end of file/,
    'bad-number': /no parse/,
  },
};

export const haskell: Language = {
  id: 'haskell',
  name: 'Haskell',
  extensions: ['.hs'],
  sourceEncoding: 'utf-8',
  tool: ['ghc'],
  install: 'apt install ghc',
  version: ['--version'],
  compile: words('{tool} -O2 -v0 -w -DONLINE_JUDGE -rtsopts=ignore -outputdir objects -optl-s -o main {sources}'),
  run: ['{dir}/main'],
  env: {
    // A limit on the heap makes the collector compact it, where it would otherwise copy it and so need twice the room.
    // -V0 turns off the runtime's clock, which needs a kind of timer that the sandbox lacks.
    GHCRTS: '-M{memoryMB}m -K{stackKB}k -V0',
    // conda's ghc links with the gcc that lies beside it.
    PATH: '{prefix}/bin:/usr/bin:/bin',
  },
  readable: ['/var/lib/ghc'],
  timeFactor: 1,
  outOfMemory: ['Heap exhausted', 'heap overflow', 'out of memory'],
  debugging,
  selfTest: 'main :: IO ()\nmain = getLine >>= print . sum . map (read :: String -> Int) . words\n',
};
