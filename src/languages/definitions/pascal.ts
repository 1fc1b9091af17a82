import { type Language, words } from '../language.js';

export const pascal: Language = {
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
};
