import { withSanitizers } from '../debug/sanitizers.js';
import { type Language, words } from '../language.js';

export const c: Language = {
  id: 'c',
  name: 'C',
  extensions: ['.c'],
  tool: ['gcc', 'clang'],
  install: 'apt install gcc libc6-dev',
  version: ['--version'],
  compile: words(
    '{tool} -O2 -std=gnu17 -Wformat -Wreturn-type -DONLINE_JUDGE -pipe -pthread {static} -I. -o main -x c {sources} -lm',
  ),
  run: ['{dir}/main'],
  timeFactor: 1,
  debugging: withSanitizers('AddressSanitizer and UBSan', []),
  selfTest:
    '#include <stdio.h>\nint main(void) { int a, b; return scanf("%d %d", &a, &b) != 2 || printf("%d\\n", a + b) < 0; }\n',
};
