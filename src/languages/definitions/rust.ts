import { type Language, words } from '../language.js';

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
  selfTest:
    'fn main() { let mut s = String::new(); std::io::stdin().read_line(&mut s).unwrap(); println!("{}", s.split_whitespace().map(|w| w.parse::<i32>().unwrap()).sum::<i32>()); }\n',
};
