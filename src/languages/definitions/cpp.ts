import { withSanitizers } from '../debug/sanitizers.js';
import { type Language, words } from '../language.js';

export const cpp: Language = {
  id: 'cpp',
  name: 'C++',
  extensions: ['.cpp', '.cc', '.cxx', '.c++'],
  tool: ['g++', 'clang++'],
  install: 'apt install g++',
  version: ['--version'],
  compile: words(
    '{tool} -O2 -std=gnu++20 -Wformat -DONLINE_JUDGE -pipe -pthread {static} -I. -o main -x c++ {sources}',
  ),
  run: ['{dir}/main'],
  timeFactor: 1,
  outOfMemory: ['std::bad_alloc'],
  // The library's debug mode makes a binary search or a heap's push take linear time, so a large test needs the lighter checks.
  debugging: withSanitizers(
    "AddressSanitizer, UBSan and the library's checks",
    ['-D_GLIBCXX_DEBUG'],
    ['-D_GLIBCXX_ASSERTIONS'],
  ),
  selfTest: '#include <iostream>\nint main() { int a, b; std::cin >> a >> b; std::cout << a + b << "\\n"; }\n',
};
