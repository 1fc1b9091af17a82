import { type Debugging, errorThenTrace, replaceFlags } from '../debug/debugging.js';
import { type Language, words } from '../language.js';

const DEBUG_FLAGS = words('-Copt-level=1 -Cdebuginfo=1 -Coverflow-checks=on -Cdebug-assertions=on');

const debugging: Debugging = {
  checks: 'overflow checks and a backtrace',
  unchecked: 'a value that is cut short by `as`',
  builds: [({ compile }) => ({ compile: replaceFlags(compile, /^-O$|^-C(?:opt-level|strip)=/, DEBUG_FLAGS) })],
  env: { RUST_BACKTRACE: '1' },
  // Before Rust 1.73, the message came before the place.
  readError: errorThenTrace(/panicked at .+:\n(.+)/, /panicked at '(.+)', /, /thread .+ has overflowed its stack/),
  frame: /(?:', |\bat (?!'))(?<file>.+?):(?<line>\d+):\d+:?$/,
  causes: {
    'division-by-zero': /divide by zero|divisor of zero/,
    'integer-overflow': /with overflow/,
    'index-out-of-range': /out of bounds|out of range|slice index/,
    'missing-key': /no entry found for key/,
    'null-value': /on a `None` value/,
    'bad-number': /Parse(?:Int|Float)Error/,
    'bad-size': /capacity overflow/,
    'stack-overflow': /overflowed its stack/,
    'failed-assertion': /^assertion/,
  },
};

export const rust: Language = {
  id: 'rust',
  name: 'Rust',
  extensions: ['.rs'],
  sourceEncoding: 'utf-8',
  tool: ['rustc'],
  install: 'apt install rustc',
  version: ['--version'],
  locate: ['--print', 'sysroot'],
  compile: words('{tool} -O --edition=2021 --crate-name=main --cfg=ONLINE_JUDGE -Cstrip=debuginfo -o main {source}'),
  run: ['{dir}/main'],
  timeFactor: 1,
  outOfMemory: ['memory allocation of'],
  threadCrash: [' panicked at '],
  debugging,
  selfTest:
    'fn main() { let mut s = String::new(); std::io::stdin().read_line(&mut s).unwrap(); println!("{}", s.split_whitespace().map(|w| w.parse::<i32>().unwrap()).sum::<i32>()); }\n',
};
